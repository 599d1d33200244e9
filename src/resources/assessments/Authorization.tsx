import { inOneLine } from '@contract/contacts';
import { Box, Button, Typography, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { DateInput, FileField, FileInput } from 'react-admin';
import { formatDate, formatInstant } from '@contract/dates';
import type { Assessment, Authorization, Signature } from '@contract/schemas/assessments';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { Facts } from '../../ui/Facts';
import { datesOf } from '../../ui/format';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';

const addressesOf = (targets: { address: string }[]): string => targets.map(({ address }) => address).join('\n');

function signedBy({ signerName, signedAt, paperSignedOn }: Signature): string {
  return `${signerName}, ${paperSignedOn ? `on paper, ${formatDate(paperSignedOn)}` : formatInstant(signedAt)}`;
}

function Downloads({ signature: { url, paperUrl } }: { signature: Signature }): ReactElement {
  return (
    <>
      {paperUrl && (
        <Button href={paperUrl} download size="small">
          Signed paper
        </Button>
      )}
      {url ? (
        <Button href={url} size="small" variant="outlined">
          Download as PDF
        </Button>
      ) : (
        <Typography color="textSecondary">The PDF is being made.</Typography>
      )}
    </>
  );
}

export function SignedAuthorization({
  authorization,
  earlier,
}: {
  authorization: Authorization;
  earlier: Signature[];
}): ReactElement {
  const { scope, exclusions, sourceAddresses, emergencyContact } = authorization;
  return (
    <>
      <Section title="Signed authorization" actions={<Downloads signature={authorization} />}>
        <Facts
          facts={{
            Signed: signedBy(authorization),
            Window: datesOf(authorization),
            Targets: addressesOf(scope),
            Excluded: exclusions,
            'Testing from': sourceAddresses,
            Emergency: emergencyContact,
          }}
        />
      </Section>
      {earlier.length > 0 && (
        <Section title="Earlier authorizations" flush>
          {earlier.map((signature) => (
            <Row key={signature.id} actions={<Downloads signature={signature} />}>
              <Identity name={datesOf(signature)} details={[signedBy(signature)]} />
            </Row>
          ))}
        </Section>
      )}
    </>
  );
}

/** What is about to be signed. `initial` names it to the server, which refuses the signature if it changes meanwhile. */
function useTerms(assessment: Assessment): { isLoading: boolean; initial: object; inputs: ReactElement } {
  const { projectId, version, authorization } = assessment;
  const { data: scope = [], total = 0, isPending } = useAll('assets', { projectId });
  const unlisted = total - scope.length;
  const onCall = useAll('contacts', { customerId: assessment.customerId, purposes: 'emergency' });
  return {
    isLoading: isPending || onCall.isPending,
    initial: {
      version,
      assetIds: unlisted > 0 ? undefined : scope.map((asset) => asset.id),
      exclusions: authorization?.exclusions,
      emergencyContact: inOneLine(onCall.data ?? []) || authorization?.emergencyContact,
    },
    inputs: (
      <>
        <Box sx={{ pb: 2 }}>
          <Facts
            facts={{
              Window: datesOf(assessment),
              Targets: addressesOf(scope) || 'None yet',
              'Not listed': unlisted > 0 && `${unlisted} more, on the Scope tab`,
              'Testing from': assessment.sourceAddresses,
            }}
          />
        </Box>
        <Text source="exclusions" label="Exclusions" multiline helperText="Anything that must not be touched or done" />
        <Text
          source="emergencyContact"
          label="Emergency contact"
          helperText="Who the testers call if something breaks"
        />
      </>
    ),
  };
}

export function Authorize({ assessment }: { assessment: Assessment }): ReactElement {
  const { isLoading, initial, inputs } = useTerms(assessment);
  return (
    <FormDialog
      label="Authorize test"
      isFinal
      button={{ ...MAIN, disabled: isLoading }}
      text={`By signing, you confirm that ${assessment.customer.name} may have these targets tested, and permits it on these days.`}
      submitLabel="Sign authorization"
      initial={initial}
      submit={dataProvider.submitTo('POST /assessments/:id/authorize', { id: assessment.id })}
      done="The test is authorized."
    >
      {inputs}
      <Text source="name" label="Your full name" validate={REQUIRED} helperText="Typing it is your signature." />
    </FormDialog>
  );
}

export function RecordPaper({ assessment, button }: { assessment: Assessment; button?: ButtonProps }): ReactElement {
  const { isLoading, initial, inputs } = useTerms(assessment);
  const signers = useAll('contacts', { customerId: assessment.customerId, purposes: 'signer' }).data;
  async function submit({
    paper,
    ...values
  }: {
    paper: { rawFile: File };
    name: string;
    signedOn: string;
  }): Promise<void> {
    const { upload } = await dataProvider.call('POST /assessments/:id/uploads', {
      id: assessment.id,
      file: paper.rawFile,
    });
    try {
      await dataProvider.call('POST /assessments/:id/authorize/paper', {
        id: assessment.id,
        body: { ...values, uploadId: upload.id },
      });
    } catch (error) {
      await dataProvider
        .call('DELETE /assessments/:id/uploads/:uploadId', { id: assessment.id, uploadId: upload.id })
        .catch(() => undefined);
      throw error;
    }
  }
  return (
    <FormDialog
      label="Record a signed paper"
      isFinal
      button={{ ...button, disabled: isLoading }}
      text="Check that the paper names these targets and days."
      submitLabel="Record authorization"
      initial={{ ...initial, name: signers?.[0]?.name, signedOn: useSession().firm.today }}
      submit={submit}
      done="The test is authorized."
    >
      {inputs}
      <InputRow>
        <Text source="name" label="Signed by" validate={REQUIRED} />
        <DateInput source="signedOn" label="Signed on" validate={REQUIRED} />
      </InputRow>
      <FileInput
        source="paper"
        label="Scan of the paper"
        validate={REQUIRED}
        placeholder={<p>Drop the file here, or click to choose it</p>}
      >
        <FileField source="src" title="title" />
      </FileInput>
    </FormDialog>
  );
}

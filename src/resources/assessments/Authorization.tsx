import { inOneLine } from '@contract/contacts';
import { Box, Button, Typography, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { DateInput, FileField, FileInput } from 'react-admin';
import { formatDate, formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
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
  return `${signerName}, ${paperSignedOn ? t('on paper, {paperSignedOn}', { paperSignedOn: formatDate(paperSignedOn) }) : formatInstant(signedAt)}`;
}

function Downloads({ signature: { url, paperUrl } }: { signature: Signature }): ReactElement {
  return (
    <>
      {paperUrl && (
        <Button href={paperUrl} download size="small">
          {t('Signed paper')}
        </Button>
      )}
      {url ? (
        <Button href={url} size="small" variant="outlined">
          {t('Download as PDF')}
        </Button>
      ) : (
        <Typography color="textSecondary">{t('The PDF is being made.')}</Typography>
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
      <Section title={t('Signed authorization')} actions={<Downloads signature={authorization} />}>
        <Facts
          facts={{
            [t('Signed')]: signedBy(authorization),
            [t('Window')]: datesOf(authorization),
            [t('Targets')]: addressesOf(scope),
            [t('Excluded')]: exclusions,
            [t('Testing from')]: sourceAddresses,
            [t('Emergency')]: emergencyContact,
          }}
        />
      </Section>
      {earlier.length > 0 && (
        <Section title={t('Earlier authorizations')} flush>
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
              [t('Window')]: datesOf(assessment),
              [t('Targets')]: addressesOf(scope) || t('None yet'),
              [t('Not listed')]: unlisted > 0 && t('{unlisted} more, on the Scope tab', { unlisted }),
              [t('Testing from')]: assessment.sourceAddresses,
            }}
          />
        </Box>
        <Text
          source="exclusions"
          label={t('Exclusions')}
          multiline
          helperText={t('Anything that must not be touched or done')}
        />
        <Text
          source="emergencyContact"
          label={t('Emergency contact')}
          helperText={t('Who the testers call if something breaks')}
        />
      </>
    ),
  };
}

export function Authorize({ assessment }: { assessment: Assessment }): ReactElement {
  const { isLoading, initial, inputs } = useTerms(assessment);
  return (
    <FormDialog
      label={t('Authorize test')}
      isFinal
      button={{ ...MAIN, disabled: isLoading }}
      text={t('By signing, you confirm that {customer} may have these targets tested, and permits it on these days.', {
        customer: assessment.customer.name,
      })}
      submitLabel={t('Sign authorization')}
      initial={initial}
      submit={dataProvider.submitTo('POST /assessments/:id/authorize', { id: assessment.id })}
      done={t('The test is authorized.')}
    >
      {inputs}
      <Text
        source="name"
        label={t('Your full name')}
        validate={REQUIRED}
        helperText={t('Typing it is your signature.')}
      />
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
      label={t('Record a signed paper')}
      isFinal
      button={{ ...button, disabled: isLoading }}
      text={t('Check that the paper names these targets and days.')}
      submitLabel={t('Record authorization')}
      initial={{ ...initial, name: signers?.[0]?.name, signedOn: useSession().firm.today }}
      submit={submit}
      done={t('The test is authorized.')}
    >
      {inputs}
      <InputRow>
        <Text source="name" label={t('Signed by')} validate={REQUIRED} />
        <DateInput source="signedOn" label={t('Signed on')} validate={REQUIRED} />
      </InputRow>
      <FileInput
        source="paper"
        label={t('Scan of the paper')}
        validate={REQUIRED}
        placeholder={<p>{t('Drop the file here, or click to choose it')}</p>}
      >
        <FileField source="src" title="title" />
      </FileInput>
    </FormDialog>
  );
}

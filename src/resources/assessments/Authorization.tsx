import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import type { Assessment, Authorization } from '@contract/schemas/assessments';
import type { Asset } from '@contract/schemas/assets';
import { useAll } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { Facts } from '../../ui/Facts';
import { datesOf } from '../../ui/format';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { Section } from '../../ui/Section';

const addressesOf = (targets: { address: string }[]): string => targets.map(({ address }) => address).join('\n');

export function SignedAuthorization({ authorization }: { authorization: Authorization }): ReactElement {
  const { signerName, signedAt, scope, exclusions, sourceAddresses, emergencyContact } = authorization;
  return (
    <Section title="Signed authorization">
      <Facts
        facts={{
          Signed: `${signerName}, ${formatInstant(signedAt)}`,
          Window: datesOf(authorization),
          Targets: addressesOf(scope),
          Excluded: exclusions,
          'Testing from': sourceAddresses,
          Emergency: emergencyContact,
        }}
      />
    </Section>
  );
}

export function Authorize({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, projectId, version, authorization } = assessment;
  const { data: scope = [], total = 0 } = useAll<Asset>('assets', { projectId });
  const unlisted = total - scope.length;
  const shown = { version, assetIds: unlisted > 0 ? undefined : scope.map((asset) => asset.id) };
  return (
    <FormDialog
      label="Authorize test"
      button={MAIN}
      text={`By signing, you confirm that ${assessment.customer.name} may have these targets tested, and permits it on these days.`}
      submitLabel="Sign authorization"
      initial={{ exclusions: authorization?.exclusions, emergencyContact: authorization?.emergencyContact }}
      submit={(values) => api.post(`assessments/${id}/authorize`, { ...values, ...shown })}
      done="The test is authorized."
    >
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
      <Text source="emergencyContact" label="Emergency contact" helperText="Who the testers call if something breaks" />
      <Text source="name" label="Your full name" validate={REQUIRED} helperText="Typing it is your signature." />
    </FormDialog>
  );
}

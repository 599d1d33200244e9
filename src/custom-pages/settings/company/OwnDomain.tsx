import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { dataProvider } from '../../../dataProvider';
import { ActionButton } from '../../../ui/ActionButton';
import { CopyBox } from '../../../ui/CopyBox';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

export function OwnDomain(): ReactElement {
  return (
    <WithReply read="GET /company/domain">
      {({ domain }) => (
        <Section title="Your own domain" flush>
          {!domain && (
            <SettingRow
              title="Not set up"
              text="Your customers’ pages, mail and letters can carry your host, such as portal.example.com."
            >
              <FormDialog
                label="Use my domain"
                submitLabel="Continue"
                submit={dataProvider.submitTo('POST /company/domain')}
              >
                <Text source="host" label="Host" validate={REQUIRED} autoFocus />
                <PasswordAgain />
              </FormDialog>
            </SettingRow>
          )}
          {domain && (
            <SettingRow
              title={domain.host}
              text={
                domain.provedAt
                  ? 'Links in your customers’ mail and letters lead here.'
                  : 'Nothing changes until you have proved that it is yours.'
              }
            >
              <StatusChip
                label={domain.provedAt ? 'In use' : 'Not proved yet'}
                tone={domain.provedAt ? 'success' : 'warning'}
              />
              <FormDialog
                label="Remove"
                title={`Stop using ${domain.host}?`}
                text={
                  domain.provedAt && 'Links that were sent with it, and passkeys that were made on it, stop working.'
                }
                isDestructive
                submit={dataProvider.submitTo('DELETE /company/domain')}
              >
                <PasswordAgain />
              </FormDialog>
              {!domain.provedAt && (
                <ActionButton
                  label="Check and use it"
                  button={MAIN}
                  action={() => dataProvider.call('POST /company/domain/prove')}
                  done="Your domain is in use."
                />
              )}
            </SettingRow>
          )}
          {domain && !domain.provedAt && (
            <Stack spacing={1} sx={{ px: 2, pb: 2, maxWidth: 752 }}>
              <Typography>1. Give {domain.host} a CNAME record that points to:</Typography>
              <CopyBox text={domain.target} />
              <Typography>2. Give {domain.recordName} a TXT record with this value:</Typography>
              <CopyBox text={domain.proof} />
              <Typography>
                3. Ask the firm to serve a certificate for it, and for the SPF and DKIM records that let it send as
                no-reply@{domain.host}. Then check.
              </Typography>
            </Stack>
          )}
        </Section>
      )}
    </WithReply>
  );
}

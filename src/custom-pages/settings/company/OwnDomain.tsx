import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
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
        <Section title={t('Your own domain')} flush>
          {!domain && (
            <SettingRow
              title={t('Not set up')}
              text={t('Your customers’ pages, mail and letters can carry your host, such as portal.example.com.')}
            >
              <FormDialog
                label={t('Use my domain')}
                submitLabel={t('Continue')}
                submit={dataProvider.submitTo('POST /company/domain')}
              >
                <Text source="host" label={t('Host')} validate={REQUIRED} autoFocus />
                <PasswordAgain />
              </FormDialog>
            </SettingRow>
          )}
          {domain && (
            <SettingRow
              title={domain.host}
              text={
                domain.provedAt
                  ? t('Links in your customers’ mail and letters lead here.')
                  : t('Nothing changes until you have proved that it is yours.')
              }
            >
              <StatusChip
                label={domain.provedAt ? t('In use') : t('Not proved yet')}
                tone={domain.provedAt ? 'success' : 'warning'}
              />
              <FormDialog
                label={t('Remove')}
                title={t('Stop using {host}?', { host: domain.host })}
                text={
                  domain.provedAt && t('Links that were sent with it, and passkeys that were made on it, stop working.')
                }
                isDestructive
                submit={dataProvider.submitTo('DELETE /company/domain')}
              >
                <PasswordAgain />
              </FormDialog>
              {!domain.provedAt && (
                <ActionButton
                  label={t('Check and use it')}
                  button={MAIN}
                  action={() => dataProvider.call('POST /company/domain/prove')}
                  done={t('Your domain is in use.')}
                />
              )}
            </SettingRow>
          )}
          {domain && !domain.provedAt && (
            <Stack spacing={1} sx={{ px: 2, pb: 2, maxWidth: 752 }}>
              <Typography>{t('1. Give {host} a CNAME record that points to:', { host: domain.host })}</Typography>
              <CopyBox text={domain.target} />
              <Typography>
                {t('2. Give {recordName} a TXT record with this value:', { recordName: domain.recordName })}
              </Typography>
              <CopyBox text={domain.proof} />
              <Typography>
                {t(
                  '3. Ask the firm to serve a certificate for it, and for the SPF and DKIM records that let it send as no-reply@{host}. Then check.',
                  { host: domain.host },
                )}
              </Typography>
            </Stack>
          )}
        </Section>
      )}
    </WithReply>
  );
}

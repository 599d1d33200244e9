import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { useSession } from '../../../state/session';
import { ActionButton } from '../../../ui/ActionButton';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

export default function MailSettings(): ReactElement {
  const { email } = useSession().profile;
  return (
    <WithReply read="GET /settings">
      {({ mail: { server, from, unsent } }) => (
        <Section title={t('Mail')} flush>
          <SettingRow
            title={t('Mail server')}
            text={
              server
                ? t('{server}. The operator sets it with SMTP_URL.', { server })
                : t(
                    'Until the operator sets SMTP_URL, each mail is written to the outbox in the data folder and reaches nobody.',
                  )
            }
          >
            {!server && <StatusChip label={t('Not set')} tone="warning" />}
          </SettingRow>
          {unsent > 0 && (
            <SettingRow
              title={t('Outbox')}
              text={t(
                'It holds {unsent, plural, one {# mail} other {# mails}} that reached nobody. None is sent later, so resend open invitations once there is a server. Each is erased after a week.',
                { unsent },
              )}
            />
          )}
          <SettingRow
            title={t('Sender')}
            text={t(
              '{from}. The operator sets it with MAIL_FROM. Replies go to the support email of the reader’s branding.',
              { from },
            )}
          />
          <SettingRow
            title={t('Test')}
            text={t('Sends a mail to {email} now, and shows the server’s answer if it fails.', { email })}
          >
            <ActionButton
              label={t('Send a test mail')}
              action={() => dataProvider.call('POST /settings/mail/test')}
              done={server ? t('{server} accepted the mail.', { server }) : t('The mail was written to the outbox.')}
            />
          </SettingRow>
        </Section>
      )}
    </WithReply>
  );
}

import type { ReactElement } from 'react';
import { countOf } from '@contract/text';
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
        <Section title="Mail" flush>
          <SettingRow
            title="Mail server"
            text={
              server
                ? `${server}. The operator sets it with SMTP_URL.`
                : 'Until the operator sets SMTP_URL, each mail is written to the outbox in the data folder and reaches nobody.'
            }
          >
            {!server && <StatusChip label="Not set" tone="warning" />}
          </SettingRow>
          {unsent > 0 && (
            <SettingRow
              title="Outbox"
              text={`It holds ${countOf(unsent, 'mail')} that reached nobody. None is sent later, so resend open invitations once there is a server. Each is erased after a week.`}
            />
          )}
          <SettingRow
            title="Sender"
            text={`${from}. The operator sets it with MAIL_FROM. Replies go to the support email of the reader’s branding.`}
          />
          <SettingRow title="Test" text={`Sends a mail to ${email} now, and shows the server’s answer if it fails.`}>
            <ActionButton
              label="Send a test mail"
              action={() => dataProvider.call('POST /settings/mail/test')}
              done={server ? `${server} accepted the mail.` : 'The mail was written to the outbox.'}
            />
          </SettingRow>
        </Section>
      )}
    </WithReply>
  );
}

import type { ReactElement } from 'react';
import type { MailSetup } from '@contract/schemas/firm';
import { api } from '../../../dataProvider/http';
import { useSession } from '../../../state/session';
import { ActionButton } from '../../../ui/ActionButton';
import { Section } from '../../../ui/Section';
import { StatusChip } from '../../../ui/StatusChip';
import { SettingRow, WithReply } from '../parts';

export default function MailSettings(): ReactElement {
  const { email } = useSession().profile;
  return (
    <WithReply<{ mail: MailSetup }> path="settings">
      {({ mail: { server, from } }) => (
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
          <SettingRow
            title="Sender"
            text={`${from}. The operator sets it with MAIL_FROM. Replies go to the support email of the reader’s branding.`}
          />
          <SettingRow title="Test" text={`Sends a mail to ${email} now, and shows the server’s answer if it fails.`}>
            <ActionButton
              label="Send a test mail"
              action={() => api.post('settings/mail/test')}
              done={server ? `${server} accepted the mail.` : 'The mail was written to the outbox.'}
            />
          </SettingRow>
        </Section>
      )}
    </WithReply>
  );
}

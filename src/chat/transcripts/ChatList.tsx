import type { ReactElement } from 'react';
import { CHAT_STATUS_LABELS } from '@contract/chat';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Text } from '../../ui/forms/inputs';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { ChatTable } from './ChatTable';

function SalesRouting(): ReactElement | undefined {
  const { company, firm } = useSession();
  const routing = useRead('GET /vendors/:id/chatrouting', { id: company.id }).data?.routing;
  return (
    routing && (
      <FormDialog
        label={t('Customers’ sales questions')}
        text={t(
          'When one of your customers asks for sales help, {firm} answers in the chat. Give an address to have these questions mailed to you instead.',
          { firm: firm.name },
        )}
        submitLabel={t('Save')}
        initial={routing}
        submit={dataProvider.submitTo('POST /vendors/:id/chatrouting', { id: company.id })}
        done={t('Saved.')}
      >
        <Text
          source="salesEmail"
          label={t('Mail them to')}
          type="email"
          helperText={t('Leave it empty for live chat.')}
        />
      </FormDialog>
    )
  );
}

export default function ChatList(): ReactElement {
  return (
    <ListPage
      title={t('Chats')}
      noun="chat"
      actions={useActsAs()('vendor-admin') && <SalesRouting />}
      filters={<ChoiceFilter label={t('Status')} source="status" choices={choicesOf(CHAT_STATUS_LABELS)} />}
    >
      <ChatTable />
    </ListPage>
  );
}

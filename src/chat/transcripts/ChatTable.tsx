import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { CHAT_STATUS_LABELS } from '@contract/chat';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Chat } from '@contract/schemas/chat';
import { Identity } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { SearchBox } from '../../ui/lists/SearchBox';
import { statusChipOf } from '../../ui/StatusChip';

export const ChatStatus = statusChipOf(CHAT_STATUS_LABELS, {
  waiting: 'warning',
  active: 'success',
  rejected: 'error',
});

const Column = DataTable.Col<Chat>;
const linkTo = ({ id }: Chat): string => `/app/chats/${id}`;

/** The question says more about a chat than its topic, which is nearly always one of two. */
function questionOf({ transcript, startedBy, name }: Chat): string {
  const first = transcript.split('\n')[0]?.replace(`${startedBy.name}: `, '') || name;
  return first.length > 90 ? `${first.slice(0, 89)}…` : first;
}

export function ChatTable(): ReactElement {
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{ title: t('No chats yet'), text: t('The transcript of each chat that you take part in is kept here.') }}
    >
      <Column
        label={t('Chat')}
        render={(chat) => (
          <Identity
            name={questionOf(chat)}
            to={linkTo(chat)}
            details={[chat.startedBy.name, chat.company.name, chat.project?.name ?? t('Sales')]}
          />
        )}
      />
      <Column
        source="createdAt"
        label={t('Started')}
        sx={{ ...fromDesktop, whiteSpace: 'nowrap' }}
        render={({ createdAt }) => formatInstant(createdAt)}
      />
      <Column
        source="status"
        label={t('Status')}
        sx={fromTablet}
        render={({ status }) => <ChatStatus state={status} />}
      />
    </RecordTable>
  );
}

/** The transcripts on a project's or a customer's page. */
export function RelatedChats({ filter }: { filter: { projectId: string } | { customerId: string } }): ReactElement {
  return (
    <RelatedList
      title={t('Chats')}
      resource="chats"
      filter={filter}
      actions={
        <div>
          <SearchBox />
        </div>
      }
    >
      <ChatTable />
    </RelatedList>
  );
}

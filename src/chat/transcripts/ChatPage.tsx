import { Card } from '@mui/material';
import type { ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Chat } from '@contract/schemas/chat';
import { useRead } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { Facts } from '../../ui/Facts';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { RowsSkeleton } from '../../ui/Skeletons';
import { ChatFacts } from '../console/ChatContext';
import { MessageActions } from '../console/MessageActions';
import { MessageList } from '../MessageList';
import { ChatStatus } from './ChatTable';

function Transcript({ chat }: { chat: Chat }): ReactElement {
  const messages = useRead('GET /chats/:id/messages', { id: chat.id }).data?.messages;
  const side = useSession().user.accountType === 'staff' ? 'staff' : 'customer';
  return (
    <RecordPage
      title={chat.name}
      status={<ChatStatus state={chat.status} />}
      summary={formatInstant(chat.createdAt)}
      aside={
        <>
          <ChatFacts chat={chat} />
          <Facts
            facts={{
              [t('Answered by')]: chat.partners.map(({ name }) => name).join('\n'),
              [t('Ended')]: chat.endedAt && formatInstant(chat.endedAt),
            }}
          />
        </>
      }
    >
      <Card>
        {messages ? (
          <MessageList
            messages={messages}
            side={side}
            actionsFor={(message) => <MessageActions message={message} projectId={chat.projectId} isLive={false} />}
          />
        ) : (
          <RowsSkeleton />
        )}
      </Card>
    </RecordPage>
  );
}

export default function ChatPage(): ReactElement {
  return <WithRecord<Chat>>{(chat) => <Transcript chat={chat} />}</WithRecord>;
}

import { useEffect } from 'react';
import type { ChatMessage } from '@contract/chat';
import { dataProvider } from '../dataProvider';
import { useSession } from '../state/session';

/** Tells the server that these messages have been seen, once their tab is showing. */
export function useReading(messages: ChatMessage[], onRead?: (timestamp: number) => void): void {
  const readerId = useSession().user.id;
  const { chatId, timestamp } = messages.findLast(({ userId }) => userId !== readerId) ?? {};
  useEffect(() => {
    if (!chatId || !timestamp) return undefined;
    const read = (): void => {
      if (document.hidden) return;
      onRead?.(timestamp);
      // If this is lost, the messages only show as unread once more.
      dataProvider
        .call('POST /chats/:id/read', { id: chatId, body: { timestamp }, background: true })
        .catch(() => undefined);
    };
    read();
    document.addEventListener('visibilitychange', read);
    return () => document.removeEventListener('visibilitychange', read);
  }, [chatId, timestamp, onRead]);
}

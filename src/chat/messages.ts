import { CHAT_GROUPING_SECONDS, type ChatMessage } from '@contract/chat';
import { language } from '@contract/i18n';

export interface MessageLog {
  /** By timestamp. */
  messages: Record<number, ChatMessage>;
  /** The timestamps, in order. */
  messageList: number[];
}

export function logOf(messages: ChatMessage[]): MessageLog {
  const byTimestamp = Object.fromEntries(messages.map((message) => [message.timestamp, message]));
  return {
    messages: byTimestamp,
    messageList: Object.keys(byTimestamp)
      .map(Number)
      .sort((a, b) => a - b),
  };
}

export const inOrder = ({ messages, messageList }: MessageLog): ChatMessage[] =>
  messageList.flatMap((timestamp) => messages[timestamp] ?? []);
export const withMessage = (log: MessageLog, message: ChatMessage): MessageLog => logOf([...inOrder(log), message]);
export const withoutMessage = (log: MessageLog, timestamp: number): MessageLog =>
  logOf(inOrder(log).filter((each) => each.timestamp !== timestamp));

/** How many of these messages someone else has said since the reader last looked. */
export const unreadIn = (log: MessageLog, readUpTo: number, readerId: string): number =>
  inOrder(log).filter(({ timestamp, userId }) => timestamp > readUpTo && userId !== readerId).length;

/** Consecutive messages of one sender, shown as one. */
export interface Bubble {
  /** Whether the customer sent it. */
  sent: boolean;
  sender: string;
  timestamp: number;
  /** Seconds since the message before it. Null for the first. */
  difference: number | null;
  text: string[];
  /** Such as "3:05 PM", on the first bubble and after a pause. */
  stamp?: string;
  messages: ChatMessage[];
}

function stampOf(timestamp: number): string {
  return new Date(timestamp * 1000)
    .toLocaleTimeString(language(), { hour: 'numeric', minute: '2-digit' })
    .replace(/\s/, ' ');
}

export function bubblesOf(messages: ChatMessage[]): Bubble[] {
  const bubbles: Bubble[] = [];
  for (const [index, message] of messages.entries()) {
    const [previous, bubble] = [messages[index - 1], bubbles.at(-1)];
    // Rounded, since two decimals exactly 15 minutes apart can differ by a hair more in floating point.
    const difference = previous ? Math.round((message.timestamp - previous.timestamp) * 1000) / 1000 : null;
    const followsPause = difference === null || difference > CHAT_GROUPING_SECONDS;
    if (bubble && !followsPause && previous?.userId === message.userId && previous.user === message.user) {
      bubble.text.push(message.message);
      bubble.messages.push(message);
      continue;
    }
    const { self: sent, user: sender, timestamp } = message;
    bubbles.push({
      sent,
      sender,
      timestamp,
      difference,
      text: [message.message],
      messages: [message],
      stamp: followsPause ? stampOf(timestamp) : undefined,
    });
  }
  return bubbles;
}

/** Holds events back while a snapshot is on its way, so that the snapshot cannot overwrite what came after it. */
export function createSequencer(): {
  apply(change: () => void): void;
  around(loadSnapshot: () => Promise<void>): Promise<void>;
} {
  let loading = 0;
  const held: (() => void)[] = [];
  return {
    apply: (change) => (loading > 0 ? void held.push(change) : change()),
    async around(loadSnapshot) {
      loading += 1;
      await loadSnapshot().finally(() => {
        if (--loading === 0) for (const change of held.splice(0)) change();
      });
    },
  };
}

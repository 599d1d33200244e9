import ChatIcon from '@mui/icons-material/ChatOutlined';
import { Button } from '@mui/material';
import { useAtomValue, useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import { CHAT_TOPICS } from '@contract/chat';
import { useSession } from '../state/session';
import { chatAtom, chatRequestAtom } from './state';

export function EngineerChatButton({ projectId }: { projectId: string }): ReactElement | null {
  const { user } = useSession();
  const { available } = useAtomValue(chatAtom);
  const request = useSetAtom(chatRequestAtom);
  if (!available || user.accountType !== 'customer' || !user.confirmed) return null;
  return (
    <Button
      variant="outlined"
      startIcon={<ChatIcon />}
      onClick={() => request({ topic: CHAT_TOPICS.engineer, projectId })}
    >
      {CHAT_TOPICS.engineer}
    </Button>
  );
}

import ChatIcon from '@mui/icons-material/ChatOutlined';
import { Badge, IconButton } from '@mui/material';
import { useAtomValue, useStore } from 'jotai';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { useSession } from '../../state/session';
import { unreadIn } from '../messages';
import { chatServer } from '../server';
import { connectConsole } from '../staff-chat';
import { consoleAtom } from '../state';
import { chime, useTabBadge } from './attention';
import { staffLinkAtom, usePreferences } from './hooks';

export default function StaffDock(): ReactElement {
  const store = useStore();
  const userId = useSession().user.id;
  const { preferences } = usePreferences();
  const { queue, chats } = useAtomValue(consoleAtom);
  const ring = useEffectEvent(() => preferences?.sound && !preferences.away && chime());
  useEffect(() => {
    const link = connectConsole(store, chatServer, userId, () => ring());
    store.set(staffLinkAtom, link);
    return () => link.close();
  }, [store, userId]);

  // Someone who is away is called only by their own chats, and by a colleague.
  const calls = queue.filter(({ invitedBy }) => invitedBy !== null || !preferences?.away).length;
  const count = calls + chats.reduce((sum, chat) => sum + unreadIn(chat, chat.readUpTo, userId), 0);
  useTabBadge(count);
  return (
    <IconButton
      component={Link}
      to="/app/chat"
      aria-label={count > 0 ? t('Live chat, {count} waiting', { count }) : t('Live chat')}
    >
      <Badge badgeContent={count} color="error">
        <ChatIcon />
      </Badge>
    </IconButton>
  );
}

import { Box, Divider, Stack, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useEffect, useState, type ReactElement } from 'react';
import type { QueuedChat } from '@contract/chat';
import { t } from '@contract/i18n';
import { ActionButton } from '../../ui/ActionButton';
import { Identity } from '../../ui/Identity';
import { Section } from '../../ui/Section';
import { ask } from '../connection';
import { consoleAtom } from '../state';
import { useStaffSocket } from './hooks';

function WaitingTime({ since }: { since: string }): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((now - Date.parse(since)) / 1000));
  return (
    <span role="timer">
      {t('Waiting {seconds}:', { seconds: Math.floor(seconds / 60) })}
      {String(seconds % 60).padStart(2, '0')}
    </span>
  );
}

function Waiting({ chat, onAccept }: { chat: QueuedChat; onAccept: (id: string) => void }): ReactElement {
  const socket = useStaffSocket();
  const { id, startedBy, company, project, firstMessage, invitedBy } = chat;
  return (
    <Stack role="group" aria-label={`${startedBy.name}, ${company.name}`} spacing={1}>
      <Identity name={startedBy.name} details={[company.name, project?.name ?? t('Sales')]} />
      <Typography
        sx={{
          overflowWrap: 'anywhere',
          overflow: 'hidden',
          display: '-webkit-box',
          WebkitBoxOrient: 'vertical',
          WebkitLineClamp: 3,
        }}
      >
        {firstMessage ?? chat.topic}
      </Typography>
      <Typography variant="caption" color="textSecondary">
        {invitedBy ? (
          t('{invitedBy} asks you to join', { invitedBy: invitedBy.name })
        ) : (
          <WaitingTime since={chat.createdAt} />
        )}
      </Typography>
      <Box sx={{ display: 'flex', gap: 1 }}>
        <ActionButton
          label={t('Accept')}
          button={{ size: 'small', variant: 'contained' }}
          action={() => ask(socket, 'join', id).then(() => onAccept(id))}
        />
        <ActionButton label={t('Decline')} button={{ size: 'small' }} action={() => ask(socket, 'decline', id)} />
      </Box>
    </Stack>
  );
}

export function Queue({ onAccept }: { onAccept: (id: string) => void }): ReactElement {
  const { queue } = useAtomValue(consoleAtom);
  return (
    <Section title={t('Waiting')}>
      <Stack spacing={2} divider={<Divider />} aria-live="polite">
        {queue.length === 0 && <Typography color="textSecondary">{t('Nobody is waiting.')}</Typography>}
        {queue.map((chat) => (
          <Waiting key={chat.id} chat={chat} onAccept={onAccept} />
        ))}
      </Stack>
    </Section>
  );
}

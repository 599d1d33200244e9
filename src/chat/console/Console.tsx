import { Alert, Badge, Box, Button, Card, FormControlLabel, ListItemButton, Stack, Switch } from '@mui/material';
import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { useSession } from '../../state/session';
import { useAction } from '../../ui/ActionButton';
import { EmptyState } from '../../ui/EmptyState';
import { Identity } from '../../ui/Identity';
import { PageHeader } from '../../ui/PageHeader';
import { Section } from '../../ui/Section';
import { unreadIn } from '../messages';
import { consoleAtom } from '../state';
import { ChatContext } from './ChatContext';
import { Conversation } from './Conversation';
import { usePreferences } from './hooks';
import { Queue } from './Queue';
import { EditSavedReplies } from './SavedReplies';

function Preferences(): ReactElement | undefined {
  const { preferences, error } = usePreferences();
  const { run } = useAction();
  const save = (changes: object): void => run(() => dataProvider.call('POST /chatpreferences', { body: changes }));
  if (error && !preferences) return <Alert severity="error">{error.message}</Alert>;
  return (
    preferences && (
      <>
        <FormControlLabel
          label={t('Available')}
          control={<Switch checked={!preferences.away} onChange={(_event, on) => save({ away: !on })} />}
        />
        <FormControlLabel
          label={t('Sound')}
          control={<Switch checked={preferences.sound} onChange={(_event, sound) => save({ sound })} />}
        />
        <EditSavedReplies preferences={preferences} />
      </>
    )
  );
}

export default function Console(): ReactElement {
  const { connected, chats } = useAtomValue(consoleAtom);
  const userId = useSession().user.id;
  const [query, setQuery] = useSearchParams();
  const current = chats.find(({ id }) => id === query.get('chat')) ?? chats[0];
  const show = (chat: string): void => setQuery({ chat }, { replace: true });
  return (
    <>
      <PageHeader
        title={t('Chat console')}
        actions={
          <>
            <Preferences />
            <Button component={Link} to="/app/chats" variant="outlined">
              {t('Transcripts')}
            </Button>
          </>
        }
      />
      {!connected && (
        <Alert severity="warning" sx={{ mb: 2 }}>
          {t('Not connected. Reconnecting…')}
        </Alert>
      )}
      <Box
        sx={{
          display: 'grid',
          gap: 2,
          alignItems: 'start',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: '260px minmax(0, 1fr)', lg: '270px minmax(0, 1fr) 270px' },
        }}
      >
        <Stack spacing={2}>
          <Queue onAccept={show} />
          {chats.length > 0 && (
            <Section title={t('Your chats')} flush>
              {chats.map(({ id, startedBy, company, hasEnded, readUpTo, ...log }) => (
                <ListItemButton
                  key={id}
                  selected={id === current?.id}
                  onClick={() => show(id)}
                  sx={{ m: 0.5, justifyContent: 'space-between', pr: 3 }}
                >
                  <Identity name={startedBy.name} details={[company.name, hasEnded && t('Ended')]} />
                  <Badge badgeContent={unreadIn(log, readUpTo, userId)} color="error" />
                </ListItemButton>
              ))}
            </Section>
          )}
        </Stack>
        {current ? (
          <Conversation key={current.id} chat={current} />
        ) : (
          <Card>
            <EmptyState
              title={t('No chat open')}
              text={t(
                'Accept one that is waiting. A sound and a count on this tab tell you when one arrives, on any page.',
              )}
            />
          </Card>
        )}
        {current && (
          <Box sx={{ gridColumn: { md: 2, lg: 3 } }}>
            <ChatContext chat={current} />
          </Box>
        )}
      </Box>
    </>
  );
}

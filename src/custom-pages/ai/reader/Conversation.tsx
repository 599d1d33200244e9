import { Alert, Box, Button, Stack, TextField, Typography } from '@mui/material';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { LONGEST_INSTRUCTION, REMEMBERED_TURNS, type AiResult, type AiState } from '@contract/schemas/ai';
import { useDraftKey } from '../../../ui/forms/drafts';
import { Section } from '../../../ui/Section';
import type { AiEndpoint } from '../endpoint';
import { Progress, Unavailable } from '../notices';
import { PreviewButton } from '../Preview';
import { useKeptText } from '../useKeptText';
import { useRun } from '../useRun';
import { Answer } from './Answer';

const ROW = { display: 'flex', flexWrap: 'wrap', gap: 1 };

interface Turn {
  question?: string;
  answer: string;
  result: AiResult;
}

/** Kept in memory, so that following a source and coming back loses nothing, and signing out does. */
function useTurns(recordId: string): [Turn[], (turns: Turn[]) => void] {
  const queryKey = ['turns', useDraftKey(recordId)];
  const client = useQueryClient();
  const { data = [] } = useQuery<Turn[]>({ queryKey, queryFn: () => [], enabled: false, gcTime: Infinity });
  return [data, (turns) => client.setQueryData(queryKey, turns)];
}

interface ConversationProps {
  title: string;
  /** Takes the questions. */
  endpoint: AiEndpoint;
  ai: AiState;
  about: string;
  /** The button for the answer that needs no question. */
  opening?: string;
  example: string;
}

/** Nothing is sent until the reader asks. */
export function Conversation({ title, endpoint, ai, about, opening, example }: ConversationProps): ReactElement {
  const [turns, setTurns] = useTurns(endpoint.id);
  const [typed, setTyped] = useKeptText(`question:${endpoint.id}`);
  const [pending, setPending] = useState<string>();
  const run = useRun(endpoint);
  const isRunning = run.status === 'running';
  const earlier = turns.slice(-REMEMBERED_TURNS).map(({ question, answer }) => ({ question, answer }));

  async function ask(question?: string): Promise<void> {
    setPending(question);
    const result = await run.start({ question, earlier });
    if (!result) return;
    setTurns([...turns, { question, result, answer: result.texts?.[0]?.text ?? '' }]);
    if (question) setTyped('');
  }
  const asked = (question?: string): ReactElement | undefined =>
    question === undefined ? undefined : (
      <Typography variant="h3" sx={{ overflowWrap: 'anywhere' }}>
        {question}
      </Typography>
    );
  if (ai !== 'ready') {
    return (
      <Section title={title}>
        <Typography color="textSecondary" sx={{ mb: 2 }}>
          {about}
        </Typography>
        <Unavailable state={ai} />
      </Section>
    );
  }
  return (
    <Section title={title}>
      <Stack spacing={2}>
        <Typography color="textSecondary">
          {t('{about} The names, hosts and secrets that the portal recognizes are masked first.', { about })}
        </Typography>
        {turns.map(({ question, answer, result }, index) => (
          <Stack key={index} spacing={1}>
            {asked(question)}
            <Answer text={answer} result={result} />
          </Stack>
        ))}
        {isRunning && asked(pending)}
        {isRunning && <Progress run={run} />}
        {isRunning && run.text && <Answer text={run.text} />}
        {run.status === 'stopped' && <Alert severity="info">{t('Stopped. The unfinished answer was dropped.')}</Alert>}
        {run.problem && <Alert severity="error">{run.problem}</Alert>}
        {opening && !isRunning && turns.every(({ question }) => question) && (
          <Box sx={ROW}>
            <Button variant="contained" onClick={() => void ask()}>
              {opening}
            </Button>
            <PreviewButton endpoint={endpoint} body={{ earlier }} />
          </Box>
        )}
        <TextField
          label={turns.length > 0 ? t('Follow-up question') : t('Your question')}
          placeholder={example}
          multiline
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            if (typed.trim() && !isRunning) void ask(typed);
          }}
          slotProps={{ htmlInput: { maxLength: LONGEST_INSTRUCTION, readOnly: isRunning } }}
        />
        <Box sx={ROW}>
          <Button
            variant="outlined"
            disabled={!isRunning && !typed.trim()}
            onClick={() => (isRunning ? run.stop() : void ask(typed))}
          >
            {isRunning ? t('Stop') : t('Ask')}
          </Button>
          {typed.trim() && !isRunning && <PreviewButton endpoint={endpoint} body={{ question: typed, earlier }} />}
        </Box>
      </Stack>
    </Section>
  );
}

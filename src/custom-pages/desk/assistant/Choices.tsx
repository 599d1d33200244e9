import {
  Alert,
  Box,
  Button,
  DialogActions,
  DialogContent,
  Stack,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
} from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { t } from '@contract/i18n';
import { useAction } from '../../../ui/ActionButton';
import { Notes } from '../../ai/notices';

export const ACTIONS_ROW = { px: 3, py: 2, flexWrap: 'wrap', gap: 1 };

/** What `TaskDialog` gives the review of its result. */
export interface ReviewFrame {
  notes: string[];
  again(): void;
  close(): void;
}

interface ChoicesProps {
  frame: ReviewFrame;
  /** Of each thing to accept or reject. */
  keys: string[];
  /** Says that there is none. */
  none: string;
  verb?: string;
  /** If it throws, the review stays open. */
  apply(accepted: Set<string>): unknown;
  children(choice: (key: string, content: ReactNode) => ReactElement): ReactNode;
}

/** Nothing counts as accepted until a person says so. */
export function Choices({ frame, keys, none, verb = t('Apply'), apply, children }: ChoicesProps): ReactElement {
  const [verdicts, setVerdicts] = useState<Record<string, boolean | null>>({});
  const { isRunning, run } = useAction();
  const accepted = keys.filter((key) => verdicts[key]);
  const undecided = keys.filter((key) => typeof verdicts[key] !== 'boolean');

  const choice = (key: string, content: ReactNode): ReactElement => (
    <Box
      key={key}
      role="group"
      aria-label={t('Suggestion {keys}', { keys: keys.indexOf(key) + 1 })}
      sx={{
        ...{ display: 'flex', flexWrap: 'wrap', alignItems: 'start', justifyContent: 'end', gap: 1.5, p: 1.5 },
        ...{ border: 1, borderRadius: 1, borderColor: verdicts[key] ? 'success.main' : 'divider' },
        borderStyle: verdicts[key] === false ? 'dashed' : 'solid',
      }}
    >
      <Box sx={{ flex: '1 1 320px', minWidth: 0, overflowWrap: 'anywhere', whiteSpace: 'pre-wrap' }}>{content}</Box>
      <ToggleButtonGroup
        exclusive
        size="small"
        value={verdicts[key] ?? null}
        onChange={(_event, verdict: boolean | null) => setVerdicts({ ...verdicts, [key]: verdict })}
        sx={{ '& button': { py: 0.25, px: 1.5 } }}
      >
        <ToggleButton value={true} color="success">
          {t('Accept')}
        </ToggleButton>
        <ToggleButton value={false} color="error">
          {t('Reject')}
        </ToggleButton>
      </ToggleButtonGroup>
    </Box>
  );

  return (
    <>
      <DialogContent>
        <Stack spacing={1.5}>
          <Typography color="textSecondary">
            {t('Suggested by a model, which can be wrong. Only what you accept is used.')}
          </Typography>
          <Notes notes={frame.notes} />
          {keys.length === 0 ? <Alert severity="info">{none}</Alert> : children(choice)}
        </Stack>
      </DialogContent>
      <DialogActions disableSpacing sx={ACTIONS_ROW}>
        <Button onClick={frame.again} sx={{ mr: 'auto' }}>
          {t('Start over')}
        </Button>
        <Button color="inherit" onClick={frame.close}>
          {keys.length === 0 ? t('Close') : t('Discard')}
        </Button>
        {keys.length > 1 && (
          <Button
            variant="outlined"
            disabled={undecided.length === 0}
            onClick={() => setVerdicts({ ...verdicts, ...Object.fromEntries(undecided.map((key) => [key, true])) })}
          >
            {undecided.length === keys.length ? t('Accept all') : t('Accept the rest')}
          </Button>
        )}
        {keys.length > 0 && (
          <Button
            variant="contained"
            disabled={accepted.length === 0}
            loading={isRunning}
            onClick={() =>
              run(async () => {
                await apply(new Set(accepted));
                frame.close();
              })
            }
          >
            {t('{verb} {count} of {count2}', { verb, count: accepted.length, count2: keys.length })}
          </Button>
        )}
      </DialogActions>
    </>
  );
}

import { Alert, Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import type { AiResult, AiState } from '@contract/schemas/ai';
import { showControls } from '@contract/text';
import { api } from '../../../dataProvider/http';
import { saveEverything } from '../../../ui/autosave/useAutosave';
import { useIsAtLeast } from '../../../ui/useIsAtLeast';
import { Progress, Unavailable } from '../notices';
import { PreviewButton } from '../Preview';
import { useRun } from '../useRun';
import { ACTIONS_ROW, type ReviewFrame } from './Choices';

interface TaskDialogProps {
  title: string;
  /** Such as `findings/{id}/ai`. */
  path: string;
  /** The request, once the inputs are complete. */
  body?: object;
  review(result: AiResult, frame: ReviewFrame): ReactNode;
  onClose(): void;
  /** The inputs. */
  children: ReactNode;
}

/** Asks what to do, shows the model at work, then hands its result to a review. It changes nothing itself. */
export function TaskDialog({ title, path, body, review, onClose, children }: TaskDialogProps): ReactElement {
  const isPhone = !useIsAtLeast('sm');
  const run = useRun(path);
  const ai = useQuery({ queryKey: ['ai', path], queryFn: () => api.get<{ ai: AiState }>(path), gcTime: 0 }).data?.ai;
  const isRunning = run.status === 'running';
  // The model works on the saved text, and the history must not take what was just typed for the model's.
  const first = saveEverything;
  return (
    <Dialog
      open
      fullWidth
      maxWidth="md"
      fullScreen={isPhone}
      onClose={(_event, reason) => reason === 'escapeKeyDown' && onClose()}
    >
      <DialogTitle>{title}</DialogTitle>
      {run.result ? (
        review(run.result, { notes: run.result.notes, again: run.reset, close: onClose })
      ) : (
        <>
          <DialogContent>
            <Stack spacing={2}>
              {ai && ai !== 'ready' && <Unavailable state={ai} />}
              {run.status === 'stopped' && <Alert severity="info">Stopped. Your text is unchanged.</Alert>}
              {run.problem && <Alert severity="error">{run.problem} Your text is unchanged.</Alert>}
              {isRunning ? <Progress run={run} /> : children}
              {isRunning && run.text && (
                // Reversed, so that it follows the end of the text as that grows.
                <Box
                  tabIndex={0}
                  sx={{ display: 'flex', flexDirection: 'column-reverse', maxHeight: '50vh', overflowY: 'auto' }}
                >
                  <Box sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{showControls(run.text)}</Box>
                </Box>
              )}
            </Stack>
          </DialogContent>
          <DialogActions disableSpacing sx={ACTIONS_ROW}>
            <Box sx={{ mr: 'auto' }}>
              {!isRunning && ai !== 'forbidden' && <PreviewButton {...{ path, body, first }} />}
            </Box>
            <Button color="inherit" onClick={onClose}>
              Cancel
            </Button>
            <Button
              variant={isRunning ? 'outlined' : 'contained'}
              disabled={!body || ai === 'unset' || ai === 'forbidden'}
              onClick={() => (isRunning ? run.stop() : void run.start(body ?? {}, first))}
            >
              {isRunning ? 'Stop' : 'Ask the model'}
            </Button>
          </DialogActions>
        </>
      )}
    </Dialog>
  );
}

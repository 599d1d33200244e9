import { Alert, Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { t } from '@contract/i18n';
import type { AiResult } from '@contract/schemas/ai';
import { showControls } from '@contract/text';
import { dataProvider } from '../../../dataProvider';
import { saveEverything } from '../../../editor/shared/sending';
import { useIsAtLeast } from '../../../ui/useIsAtLeast';
import type { AiEndpoint } from '../../ai/endpoint';
import { Progress, Unavailable } from '../../ai/notices';
import { PreviewButton } from '../../ai/Preview';
import { useRun } from '../../ai/useRun';
import { ACTIONS_ROW, type ReviewFrame } from './Choices';

interface TaskDialogProps {
  title: string;
  /** Such as `findings/{id}/ai`. */
  endpoint: AiEndpoint;
  /** The request, once the inputs are complete. */
  body?: object;
  review(result: AiResult, frame: ReviewFrame): ReactNode;
  onClose(): void;
  /** The inputs. */
  children: ReactNode;
}

/** Asks what to do, shows the model at work, then hands its result to a review. It changes nothing itself. */
export function TaskDialog({ title, endpoint, body, review, onClose, children }: TaskDialogProps): ReactElement {
  const isPhone = !useIsAtLeast('sm');
  const run = useRun(endpoint);
  const { id } = endpoint;
  const state = endpoint.name === 'POST /findings/:id/ai' ? 'GET /findings/:id/ai' : 'GET /assessments/:id/ai';
  const ai = useQuery({ queryKey: ['ai', id], queryFn: () => dataProvider.call(state, { id }), gcTime: 0 }).data?.ai;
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
              {run.status === 'stopped' && <Alert severity="info">{t('Stopped. Your text is unchanged.')}</Alert>}
              {run.problem && (
                <Alert severity="error">{t('{problem} Your text is unchanged.', { problem: run.problem })}</Alert>
              )}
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
              {!isRunning && ai !== 'forbidden' && <PreviewButton {...{ endpoint, body, first }} />}
            </Box>
            <Button color="inherit" onClick={onClose}>
              {t('Cancel')}
            </Button>
            <Button
              variant={isRunning ? 'outlined' : 'contained'}
              disabled={!body || (ai !== undefined && ai !== 'ready')}
              onClick={() => (isRunning ? run.stop() : void run.start(body ?? {}, first))}
            >
              {isRunning ? t('Stop') : t('Ask the model')}
            </Button>
          </DialogActions>
        </>
      )}
    </Dialog>
  );
}

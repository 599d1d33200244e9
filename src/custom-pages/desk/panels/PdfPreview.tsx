import { Alert, Box, Button, LinearProgress, Stack, Typography } from '@mui/material';
import { useEffect, useRef, type ReactElement } from 'react';
import { useGetList } from 'react-admin';
import { formatInstant } from '@contract/dates';
import type { Assessment } from '@contract/schemas/assessments';
import type { Report } from '@contract/schemas/files';
import { api } from '../../../dataProvider/http';
import { useAction } from '../../../ui/ActionButton';
import { saveEverything } from '../../../ui/autosave/useAutosave';
import { POLL_MS } from '../../../ui/RecordPage';

const isRendering = (report?: Report): boolean => report?.status === 'queued' || report?.status === 'running';

/** Renders the report afresh on opening, and keeps the last PDF in view until the next is ready. */
export function PdfPreview({ assessment: { id, can } }: { assessment: Assessment }): ReactElement {
  const path = `assessments/${id}/reports`;
  const mayRender = can.includes('preview');
  const { run, isRunning } = useAction();
  const { data: reports = [] } = useGetList<Report>(
    path,
    {
      filter: { format: 'pdf' },
      sort: { field: 'createdAt', order: 'DESC' },
      pagination: { page: 1, perPage: 5 },
      meta: { background: true },
    },
    { staleTime: 0, refetchInterval: ({ state }) => (isRendering(state.data?.data[0]) ? POLL_MS : false) },
  );
  const render = (): void => run(() => saveEverything().then(() => api.post(path, { format: 'pdf' })));
  const hasAsked = useRef(!mayRender);
  useEffect(() => {
    if (!hasAsked.current) render();
    hasAsked.current = true;
  });

  const [newest] = reports;
  const shown = reports.find(({ status }) => status === 'done');
  const isBusy = isRunning || isRendering(newest);
  return (
    <Stack spacing={1}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Typography color="textSecondary" sx={{ mr: 'auto' }}>
          {shown ? `As of ${formatInstant(shown.createdAt)}` : 'No PDF has been made yet.'}
        </Typography>
        {shown && (
          <Button size="small" href={shown.url}>
            Download
          </Button>
        )}
        {mayRender && (
          <Button size="small" variant="outlined" disabled={isBusy} onClick={render}>
            Update
          </Button>
        )}
      </Box>
      {isBusy && <LinearProgress aria-label="Making the PDF" />}
      {newest?.status === 'failed' && <Alert severity="error">{newest.error}</Alert>}
      {shown && (
        <Box
          key={shown.id}
          component="iframe"
          title="The report as a PDF"
          src={`${shown.url}?inline=true#navpanes=0&view=FitH`}
          sx={{ width: '100%', height: 'calc(100dvh - 240px)', border: 0 }}
        />
      )}
    </Stack>
  );
}

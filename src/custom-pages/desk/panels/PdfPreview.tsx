import { Alert, Box, Button, LinearProgress, Stack, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import { lazy, Suspense, useEffect, useRef, useState, type ReactElement } from 'react';
import { useGetList } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import type { Report } from '@contract/schemas/files';
import { dataProvider } from '../../../dataProvider';
import { messageOf } from '../../../dataProvider/failure';
import { editsAtom, saveStateAtom } from '../../../editor/shared/saving';
import { POLL_MS } from '../../../ui/RecordPage';

const PdfPages = lazy(() => import('./PdfPages'));

const PAUSE_MS = 1000;
const isRendering = (report?: Report): boolean => report?.status === 'queued' || report?.status === 'running';

/** Renders the report on opening and after each pause in the typing. The last PDF stays in view until the next is ready. */
export function PdfPreview({ assessment: { id, can } }: { assessment: Assessment }): ReactElement {
  const mayRender = can.includes('preview');
  const { data: reports = [], refetch } = useGetList<Report>(
    `assessments/${id}/reports`,
    {
      filter: { format: 'pdf' },
      sort: { field: 'createdAt', order: 'DESC' },
      pagination: { page: 1, perPage: 10 },
      meta: { background: true },
    },
    { staleTime: 0, refetchInterval: ({ state }) => (state.data?.data.some(isRendering) ? POLL_MS : false) },
  );
  const [edits, saveState] = [useAtomValue(editsAtom), useAtomValue(saveStateAtom)];
  const [renderedAt, setRenderedAt] = useState<number>();
  const [isAsking, setIsAsking] = useState(false);
  const [problem, setProblem] = useState<string>();
  /** The previews that this panel has asked for, oldest first. */
  const own = useRef<string[]>([]);

  const [newest] = reports;
  const shown = reports.find(({ status }) => status === 'done');
  const isBusy = isAsking || isRendering(newest);
  const isDue = mayRender && !isBusy && renderedAt !== edits && !['saving', 'offline'].includes(saveState);

  useEffect(() => {
    if (!isDue) return undefined;
    async function render(): Promise<void> {
      // An afternoon of typing must not leave hundreds of files. The one in view stays.
      for (const spent of own.current.splice(0, own.current.length - 1))
        await dataProvider.call('DELETE /reports/:id', { id: spent, background: true }).catch(() => undefined);
      const body = { format: 'pdf' } as const;
      const { report } = await dataProvider.call('POST /assessments/:id/reports', {
        id,
        body,
        background: true,
        isRepeatable: true,
      });
      own.current.push(report.id);
      await refetch();
    }
    function start(): void {
      setRenderedAt(edits);
      setIsAsking(true);
      setProblem(undefined);
      render()
        .catch((error: unknown) => setProblem(messageOf(error)))
        .finally(() => setIsAsking(false));
    }
    const timer = setTimeout(start, own.current.length > 0 ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [isDue, edits, id, refetch]);

  return (
    <Stack spacing={1}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Typography color="textSecondary" sx={{ mr: 'auto' }}>
          {shown
            ? t('As of {createdAt}', { createdAt: formatInstant(shown.createdAt) })
            : t('No PDF has been made yet.')}
        </Typography>
        {shown && (
          <Button size="small" href={shown.url}>
            {t('Download')}
          </Button>
        )}
        {mayRender && (
          <Button size="small" variant="outlined" disabled={isBusy} onClick={() => setRenderedAt(undefined)}>
            {t('Update')}
          </Button>
        )}
      </Box>
      <Box sx={{ height: 4 }}>{isBusy && <LinearProgress aria-label={t('Making the PDF')} />}</Box>
      {(problem ?? newest?.status === 'failed') && <Alert severity="error">{problem ?? newest?.error}</Alert>}
      <Suspense>{shown && <PdfPages url={shown.url} />}</Suspense>
    </Stack>
  );
}

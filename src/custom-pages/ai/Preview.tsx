import {
  Alert,
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
  Typography,
} from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { AiPreview } from '@contract/schemas/ai';
import { showControls } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { RowsSkeleton } from '../../ui/Skeletons';
import { useIsAtLeast } from '../../ui/useIsAtLeast';
import type { AiEndpoint } from './endpoint';

const MASK = /(\[\[[A-Z]+_\d+\]\])/;

function Verbatim({ title, text }: { title: string; text: string }): ReactElement {
  return (
    <section aria-label={title}>
      <Typography variant="h3">{title}</Typography>
      <Box
        component="pre"
        sx={{
          ...{ mt: 0.5, mb: 0, p: 1.5, border: 1, borderColor: 'divider', borderRadius: 1, fontSize: 13 },
          ...{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', bgcolor: 'background.default' },
          '& b': { bgcolor: 'action.selected', borderRadius: 0.5 },
        }}
      >
        {showControls(text)
          .split(MASK)
          .map((piece, index) => (index % 2 ? <b key={index}>{piece}</b> : piece))}
      </Box>
    </section>
  );
}

function Requests({ destination, requests, isFollowedByNotes, masks }: AiPreview): ReactElement {
  const isInParts = requests.length > 1;
  return (
    <Stack spacing={2}>
      <Typography color="textSecondary">
        {t(
          'Nothing has been sent. {isInParts} would go to {destination}, word for word, with {count, plural, one {# value} other {# values}} masked.',
          {
            isInParts: isInParts ? t('These {count} requests', { count: requests.length }) : t('This'),
            destination: destination ?? t('the model'),
            count: masks.length,
          },
        )}
        {isFollowedByNotes &&
          ` ${t('The model’s own notes on them would then go back to it, still masked, with the task that the instructions name.')}`}
      </Typography>
      {requests.map(({ user }, index) => (
        <Verbatim
          key={index}
          title={isInParts ? t('Text of request {index}', { index: index + 1 }) : t('Text')}
          text={user}
        />
      ))}
      {[...new Set(requests.map(({ system }) => system))].map((system) => (
        <Verbatim
          key={system}
          title={isInParts ? t('Instructions, with each request') : t('Instructions')}
          text={system}
        />
      ))}
      {masks.length > 0 && (
        <Verbatim
          title={t('What the masks stand for, which is not sent')}
          text={masks.map(({ mask, value }) => `${mask} ${value}`).join('\n')}
        />
      )}
    </Stack>
  );
}

interface PreviewProps {
  endpoint: AiEndpoint;
  /** Without one there is nothing to show yet. */
  body?: object;
  first?: () => Promise<unknown>;
}

export function PreviewButton({ endpoint: { name, id }, body, first }: PreviewProps): ReactElement {
  const isPhone = !useIsAtLeast('sm');
  const { mutate, reset, data, error, isIdle } = useMutation({
    async mutationFn() {
      await first?.();
      return (await dataProvider.call(name, { id, body: { ...body, preview: true } })).preview;
    },
  });
  return (
    <>
      <Button disabled={!body} onClick={() => mutate()}>
        {t('Show what will be sent')}
      </Button>
      {!isIdle && (
        <Dialog open onClose={reset} maxWidth="md" fullWidth fullScreen={isPhone}>
          <DialogTitle>{t('What will be sent')}</DialogTitle>
          <DialogContent tabIndex={0}>
            {data ? <Requests {...data} /> : error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />}
          </DialogContent>
          <DialogActions sx={{ px: 3, py: 2 }}>
            <Button onClick={reset}>{t('Back')}</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}

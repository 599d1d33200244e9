import {
  Alert,
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
} from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useSetAtom } from 'jotai';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { ApiFailure } from '../../dataProvider/failure';
import { imageCacheAtom } from '../../state/shell';
import { useIsAtLeast } from '../../ui/useIsAtLeast';
import { Canvas, type Drawn, type Size, type Tool } from './Canvas';

const TOOLS: Record<Tool, string> = { blackout: t('Black out'), box: t('Box'), arrow: t('Arrow'), crop: t('Crop') };

interface ImageEditorProps {
  uploadId: string;
  url: string;
  onClose: () => void;
}

export function ImageEditor({ uploadId, url, onClose }: ImageEditorProps): ReactElement {
  const [tool, setTool] = useState<Tool>('blackout');
  const [drawn, setDrawn] = useState<Drawn[]>([]);
  const [size, setSize] = useState<Size>();
  const setEdition = useSetAtom(imageCacheAtom);
  const { mutate, error, isPending } = useMutation({
    mutationFn: (withdrawReports: boolean) =>
      dataProvider.call('POST /uploads/:id/edit', {
        id: uploadId,
        body: {
          crop: drawn.findLast(({ kind }) => kind === 'crop'),
          marks: drawn.flatMap(({ kind, ...stroke }) => (kind === 'crop' ? [] : { kind, ...stroke })),
          drawnOn: size,
          withdrawReports,
        },
      }),
    onSuccess() {
      setEdition((edition) => edition + 1);
      onClose();
    },
  });
  const withdraws = error instanceof ApiFailure && error.body.code === 'in-delivered-report';
  return (
    <Dialog
      open
      onClose={(_event, reason) => reason === 'escapeKeyDown' && onClose()}
      maxWidth="md"
      fullScreen={!useIsAtLeast('sm')}
    >
      <DialogTitle>{t('Edit the screenshot')}</DialogTitle>
      <DialogContent>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, mb: 1.5 }}>
          <ToggleButtonGroup
            exclusive
            size="small"
            aria-label={t('Tool')}
            value={tool}
            onChange={(_event, next: Tool | null) => setTool(next ?? tool)}
          >
            {Object.entries(TOOLS).map(([value, label]) => (
              <ToggleButton key={value} value={value} sx={{ textTransform: 'none', px: 1.5 }}>
                {label}
              </ToggleButton>
            ))}
          </ToggleButtonGroup>
          <Button disabled={drawn.length === 0} onClick={() => setDrawn(drawn.slice(0, -1))}>
            {t('Undo')}
          </Button>
        </Box>
        <Box sx={{ position: 'relative', width: 'fit-content', mx: 'auto', outline: 1, outlineColor: 'divider' }}>
          <Box
            component="img"
            src={url}
            alt={t('The screenshot')}
            onLoad={({ currentTarget }) =>
              setSize({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
            }
            sx={{ display: 'block', maxWidth: '100%', maxHeight: '60dvh' }}
          />
          {size && <Canvas {...{ size, tool, drawn }} onDraw={(shape) => setDrawn([...drawn, shape])} />}
        </Box>
        <Typography color="textSecondary" sx={{ mt: 1.5 }}>
          {t(
            'Drag over the image. Applying replaces it wherever it is shown and destroys the original, so it cannot be undone.',
          )}
        </Typography>
        {error && (
          <Alert severity={withdraws ? 'warning' : 'error'} sx={{ mt: 1 }}>
            {error.message}
          </Alert>
        )}
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2 }}>
        <Button color="inherit" onClick={onClose}>
          {t('Cancel')}
        </Button>
        <Button
          variant="contained"
          color={withdraws ? 'error' : 'primary'}
          disabled={drawn.length === 0}
          loading={isPending}
          onClick={() => mutate(withdraws)}
        >
          {withdraws ? t('Apply and withdraw the report') : t('Apply')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

import { Alert, Box, Button, LinearProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { FILE_FORMAT_LABELS } from '@contract/labels';
import type { FurtherDocument, Report } from '@contract/schemas/files';
import { api } from '../../dataProvider/http';
import { ActionButton } from '../../ui/ActionButton';
import { SMALL } from '../../ui/forms/FormDialog';

type Rendered = Report | FurtherDocument;

export const isRendering = ({ status }: Rendered): boolean => status === 'queued' || status === 'running';

/** A file's progress, then its download or the way to try again. */
export function RenderedFile({ file, isQuiet = false }: { file: Rendered; isQuiet?: boolean }): ReactElement | false {
  const { id, status, progress, format, can } = file;
  if (isRendering(file))
    return (
      <Box sx={{ display: 'inline-block', width: 128, textAlign: 'left' }}>
        <Typography variant="caption" color="textSecondary">
          {status === 'queued' ? 'Waiting its turn' : `Rendering${progress > 0 ? `, ${progress}%` : ''}`}
        </Typography>
        <LinearProgress
          variant={progress > 0 ? 'determinate' : 'indeterminate'}
          value={progress}
          aria-label="Rendering"
        />
      </Box>
    );
  if (status === 'failed')
    return (
      can.includes('retry') && (
        <ActionButton label="Try again" button={SMALL} action={() => api.post(`reports/${id}/retry`)} />
      )
    );
  return (
    <Button href={file.url} size="small" variant={file.superseded || isQuiet ? 'text' : 'outlined'}>
      Download {FILE_FORMAT_LABELS[format]}
    </Button>
  );
}

/** Why it failed, or what is amiss in it. */
export function RenderProblems({
  file: { status, error, warnings = [], format },
}: {
  file: Rendered;
}): ReactElement | false {
  const sx = { mt: 1, overflowWrap: 'anywhere' };
  if (status === 'failed')
    return (
      <Alert severity="error" sx={sx}>
        The {FILE_FORMAT_LABELS[format]} file could not be made. {error}
      </Alert>
    );
  return (
    warnings.length > 0 && (
      <Alert severity="warning" sx={sx}>
        {warnings.map((warning, index) => (
          <div key={index}>{warning}</div>
        ))}
      </Alert>
    )
  );
}

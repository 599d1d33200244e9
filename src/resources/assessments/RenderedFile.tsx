import { Alert, Box, Button, LinearProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { FILE_FORMAT_LABELS } from '@contract/labels';
import type { FurtherDocument, Report } from '@contract/schemas/files';
import { PasswordInput } from 'react-admin';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../../ui/ActionButton';
import { QUIET } from '../../ui/Rows';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';

type Rendered = Report | FurtherDocument;

export const isRendering = ({ status }: Rendered): boolean => status === 'queued' || status === 'running';

function WithPassword({ id }: { id: string }): ReactElement {
  return (
    <FormDialog<{ password: string }>
      label={t('With a password')}
      button={QUIET}
      title={t('Download with a password')}
      text={t(
        'You get an encrypted copy for sending on. The portal does not keep the password, so pass it on by another way than the file.',
      )}
      submitLabel={t('Download')}
      submit={(body) => dataProvider.download('POST /reports/:id/protected', { id, body })}
    >
      <PasswordInput
        source="password"
        label={t('Password for the PDF')}
        autoComplete="new-password"
        validate={REQUIRED}
      />
    </FormDialog>
  );
}

/** A file's progress, then its download or the way to try again. */
export function RenderedFile({ file, isQuiet = false }: { file: Rendered; isQuiet?: boolean }): ReactElement | false {
  const { id, status, progress, format, can } = file;
  if (isRendering(file))
    return (
      <Box sx={{ display: 'inline-block', width: 128, textAlign: 'left' }}>
        <Typography variant="caption" color="textSecondary">
          {status === 'queued'
            ? t('Waiting its turn')
            : progress > 0
              ? t('Rendering, {progress, number}%', { progress })
              : t('Rendering')}
        </Typography>
        <LinearProgress
          variant={progress > 0 ? 'determinate' : 'indeterminate'}
          value={progress}
          aria-label={t('Rendering')}
        />
      </Box>
    );
  if (status === 'failed')
    return (
      can.includes('retry') && (
        <ActionButton
          label={t('Try again')}
          button={SMALL}
          action={() => dataProvider.call('POST /reports/:id/retry', { id })}
        />
      )
    );
  return (
    <Box
      component="span"
      sx={{ display: 'inline-flex', flexWrap: 'wrap-reverse', justifyContent: 'flex-end', gap: 0.5 }}
    >
      {format === 'pdf' && !file.superseded && !isQuiet && (!('kind' in file) || file.kind === 'final') && (
        <WithPassword id={id} />
      )}
      <Button href={file.url} size="small" variant={file.superseded || isQuiet ? 'text' : 'outlined'}>
        {t('Download {format}', { format: FILE_FORMAT_LABELS[format] })}
      </Button>
    </Box>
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
        {t('The {format} file could not be made. {error}', { format: FILE_FORMAT_LABELS[format], error })}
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

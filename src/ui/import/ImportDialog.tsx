import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  LinearProgress,
  MenuItem,
  Stack,
  TextField,
  Typography,
  type ButtonProps,
} from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { ImportReport } from '@contract/schemas/lists';
import { countOf } from '@contract/text';
import { api, messageOf, withFile } from '../../dataProvider/http';
import { useAction } from '../ActionButton';
import { FileButton } from '../FileButton';
import { useIsAtLeast } from '../useIsAtLeast';
import { ColumnMatcher } from './ColumnMatcher';
import { RowResults } from './RowResults';

interface ImportDialogProps {
  /** Of the button that opens it. */
  label?: string;
  button?: ButtonProps;
  title: string;
  /** What a row becomes, and what happens to one that exists. */
  text: string;
  /** An `importRoute`. While it is undefined, `children` still need an answer. */
  path: string | undefined;
  /** Further fields of the form. */
  fields?: Record<string, string>;
  /** Inputs that decide `path` or `fields`. */
  children?: ReactNode;
}

interface Upload {
  file: File;
  pickedAt: number;
  /** The sheet and the mapping, once the person has chosen them. */
  choices: Record<string, string>;
}

function ImportSteps({
  text,
  path,
  fields,
  children,
  onClose,
}: ImportDialogProps & { onClose: () => void }): ReactElement {
  const [upload, setUpload] = useState<Upload>();
  const [result, setResult] = useState<ImportReport>();
  const { isRunning, run } = useAction();
  const send = async ({ file, choices }: Upload, commit: boolean): Promise<ImportReport> =>
    (
      await api.post<{ import: ImportReport }>(
        path ?? '',
        withFile(file, { ...fields, ...choices, commit: String(commit) }),
      )
    ).import;
  const preview = useQuery({
    queryKey: ['import', path, fields, upload],
    queryFn: () => send(upload as Upload, false),
    enabled: Boolean(upload && path && !result && !isRunning),
    placeholderData: (earlier) => earlier,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const report = result ?? preview.data;
  const isBusy = preview.isFetching || isRunning;
  const count = report?.rows.filter(({ outcome }) => outcome === 'created' || outcome === 'updated').length ?? 0;
  const choose = (choices: Upload['choices']): void => setUpload(upload && { ...upload, choices });

  return (
    <>
      <DialogContent>
        <Stack spacing={2.5}>
          {!result && (
            <>
              <Typography color="textSecondary">{text}</Typography>
              {children}
              <Stack direction="row" spacing={1.5} sx={{ alignItems: 'center', overflowWrap: 'anywhere' }}>
                <FileButton
                  label="Choose a file"
                  accept=".csv,.tsv,.txt,.xlsx"
                  button={{ disabled: !path, sx: { flex: 'none' } }}
                  send={(file) => Promise.resolve(setUpload({ file, pickedAt: Date.now(), choices: {} }))}
                />
                <Typography color="textSecondary">{upload?.file.name ?? 'CSV or XLSX, with a header row'}</Typography>
              </Stack>
              {preview.error && <Alert severity="error">{messageOf(preview.error)}</Alert>}
              {report?.problems.map((problem) => (
                <Alert key={problem} severity="warning">
                  {problem}
                </Alert>
              ))}
              {report && report.sheets.length > 1 && (
                <TextField
                  select
                  label="Sheet"
                  value={upload?.choices.sheet ?? (report.problems.length > 0 ? '' : report.sheet)}
                  onChange={({ target }) => choose({ sheet: target.value })}
                >
                  {report.sheets.map((sheet) => (
                    <MenuItem key={sheet} value={sheet}>
                      {sheet}
                    </MenuItem>
                  ))}
                </TextField>
              )}
              {report && (
                <ColumnMatcher
                  report={report}
                  disabled={isRunning}
                  onChange={(mapping) => choose({ ...upload?.choices, mapping: JSON.stringify(mapping) })}
                />
              )}
            </>
          )}
          {isBusy && <LinearProgress aria-label={isRunning ? 'Importing' : 'Reading the file'} />}
          {report && report.rows.length > 0 && <RowResults key={preview.dataUpdatedAt} report={report} />}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2 }}>
        <Button color={result ? 'primary' : 'inherit'} variant={result ? 'contained' : 'text'} onClick={onClose}>
          {result ? 'Done' : 'Cancel'}
        </Button>
        {!result && (
          <Button
            variant="contained"
            disabled={isBusy || count === 0 || preview.isError}
            onClick={() => upload && run(async () => setResult(await send(upload, true)))}
          >
            Import {countOf(count, 'row')}
          </Button>
        )}
      </DialogActions>
    </>
  );
}

/** Imports a spreadsheet: choose a file, match its columns, preview each row, import, and read each row's result. */
export function ImportDialog({ label = 'Import', button, ...props }: ImportDialogProps): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => setIsOpen(false);
  return (
    <>
      <Button variant="outlined" {...button} onClick={() => setIsOpen(true)}>
        {label}
      </Button>
      <Dialog
        open={isOpen}
        onClose={(_event, reason) => reason === 'escapeKeyDown' && close()}
        maxWidth="sm"
        fullScreen={!useIsAtLeast('sm')}
        slotProps={{ paper: { sx: { maxWidth: { sm: 860 } } } }}
      >
        <DialogTitle>{props.title}</DialogTitle>
        <ImportSteps {...props} onClose={close} />
      </Dialog>
    </>
  );
}

import {
  Alert,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  LinearProgress,
  MenuItem,
  Stack,
  TextField,
  Typography,
  type ButtonProps,
} from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { ApiCall } from '@contract/api';
import { t } from '@contract/i18n';
import type { ImportReport, Question } from '@contract/schemas/lists';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { batchOf } from '../../dataProvider/undoable';
import { useAction } from '../ActionButton';
import { FileButton } from '../FileButton';
import { useUndoBatch } from '../history/undo';
import { useIsAtLeast } from '../useIsAtLeast';
import { ColumnMatcher } from './ColumnMatcher';
import { ImportProgress } from './ImportProgress';
import { Questions, type Answers } from './Questions';
import { RowResults } from './RowResults';

interface ImportDialogProps {
  /** Of the button that opens it. */
  label?: string;
  button?: ButtonProps;
  title: string;
  /** What a row becomes, and what happens to one that exists. */
  text: string;
  /** An `importRoute`. While it is undefined, `children` still need an answer. */
  call: Extract<ApiCall, `POST /${string}/:id/${string}/import` | 'POST /users/import'>;
  /** The record that the rows go under. */
  id: string | undefined;
  /** Further fields of the form. */
  fields?: Record<string, string>;
  /** Inputs that decide `id` or `fields`. */
  children?: ReactNode;
}

interface Upload {
  file: File;
  pickedAt: number;
  /** The sheet and the mapping, once the person has chosen them. */
  choices: Record<string, string>;
  /** A question that is answered is not asked again, and must still show. */
  answered?: Question[];
}

function ImportSteps({
  text,
  call,
  id,
  fields,
  children,
  onClose,
}: ImportDialogProps & { onClose: () => void }): ReactElement {
  const [upload, setUpload] = useState<Upload>();
  const [result, setResult] = useState<ImportReport>();
  const [batchId, setBatchId] = useState<string>();
  const { isRunning, run } = useAction();
  const undoBatch = useUndoBatch();
  const send = async ({ file, choices }: Upload, commit: boolean): Promise<ImportReport> =>
    (
      await dataProvider.call(call as 'POST /vendors/:id/customers/import', {
        id: id ?? '',
        isRepeatable: !commit,
        file,
        fields: { ...fields, ...choices, commit: String(commit) },
      })
    ).import;
  const preview = useQuery({
    queryKey: ['import', call, id, fields, upload],
    queryFn: () => send(upload as Upload, false),
    enabled: Boolean(upload && id && !result && !isRunning),
    placeholderData: (earlier) => earlier,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const report = result ?? preview.data;
  const isImporting = isRunning && !result;
  const isBusy = preview.isFetching || isRunning;
  const count = report?.rows.filter(({ outcome }) => outcome === 'created' || outcome === 'updated').length ?? 0;
  const questions = [
    ...new Map(
      [...(upload?.answered ?? []), ...(report?.questions ?? [])].map((each) => [`${each.field} ${each.value}`, each]),
    ).values(),
  ];
  const choose = (choices: Upload['choices']): void =>
    setUpload(upload && { ...upload, choices, answered: choices.answers ? questions : [] });

  return (
    <>
      <DialogContent>
        <Stack spacing={2.5}>
          {isImporting && <ImportProgress />}
          {!result && (
            <>
              <Typography color="textSecondary">{text}</Typography>
              {children}
              <Stack direction="row" spacing={1.5} sx={{ alignItems: 'center', overflowWrap: 'anywhere' }}>
                <FileButton
                  label={t('Choose a file')}
                  accept=".csv,.tsv,.txt,.xlsx"
                  button={{ disabled: !id, sx: { flex: 'none' } }}
                  send={(file) => Promise.resolve(setUpload({ file, pickedAt: Date.now(), choices: {} }))}
                />
                <Typography color="textSecondary">{upload?.file.name ?? t('CSV or XLSX')}</Typography>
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
                  label={t('Sheet')}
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
              {report && (
                <FormControlLabel
                  label={t('The file has a header row')}
                  disabled={isRunning}
                  control={<Checkbox size="small" checked={report.hasHeader} />}
                  onChange={(_event, isOn) => choose({ ...upload?.choices, hasHeader: String(isOn) })}
                />
              )}
              <Questions
                questions={questions}
                answers={JSON.parse(upload?.choices.answers ?? '{}') as Answers}
                onChange={(answers) => choose({ ...upload?.choices, answers: JSON.stringify(answers) })}
              />
            </>
          )}
          {isBusy && !isImporting && <LinearProgress aria-label={isRunning ? t('Undoing') : t('Reading the file')} />}
          {report && report.rows.length > 0 && <RowResults key={preview.dataUpdatedAt} report={report} />}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2 }}>
        {batchId && (
          <Button color="inherit" loading={isRunning} onClick={() => run(() => undoBatch(batchId).then(onClose))}>
            {t('Undo the import')}
          </Button>
        )}
        <Button color={result ? 'primary' : 'inherit'} variant={result ? 'contained' : 'text'} onClick={onClose}>
          {result ? t('Done') : t('Cancel')}
        </Button>
        {!result && (
          <Button
            variant="contained"
            disabled={isBusy || count === 0 || preview.isError}
            onClick={() =>
              upload && run(async () => setBatchId(await batchOf(() => send(upload, true).then(setResult))))
            }
          >
            {t('Import {count, plural, one {# row} other {# rows}}', { count })}
          </Button>
        )}
      </DialogActions>
    </>
  );
}

/** Imports a spreadsheet: choose a file, match its columns, preview each row, import, and read each row's result. */
export function ImportDialog({ label = t('Import'), button, ...props }: ImportDialogProps): ReactElement {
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

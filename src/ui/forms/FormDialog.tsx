import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
  Typography,
  type ButtonProps,
} from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import { t } from '@contract/i18n';
import { dropDraft, readDraft } from '../../state/drafts';
import { useDoneNotice } from '../history/undo';
import { useIsAtLeast } from '../useIsAtLeast';
import { useDraftKey } from './drafts';
import { ServerForm, type ServerFormProps } from './ServerForm';
import { SubmitButton } from './SubmitButton';

interface FormDialogProps<Values>
  extends Partial<Pick<ServerFormProps<Values>, 'initial' | 'draft'>>, Pick<ServerFormProps<Values>, 'submit'> {
  /** Of the button that opens it. */
  label: string;
  button?: ButtonProps;
  title?: string;
  /** What will happen, in a sentence or two. */
  text?: ReactNode;
  submitLabel?: string;
  isDestructive?: boolean;
  /** It then says that it cannot be undone. */
  isFinal?: boolean;
  /** The notice on success. */
  done?: string;
  children?: ReactNode;
}

/** A button that opens a form, or with no inputs a confirmation. A reload reopens one that holds a draft. */
export function FormDialog<Values extends FieldValues>(props: FormDialogProps<Values>): ReactElement {
  const {
    label,
    button,
    title = label,
    text,
    submitLabel = label,
    isDestructive,
    isFinal,
    done,
    initial = {},
    submit,
    draft,
    children,
  } = props;
  const draftKey = useDraftKey(draft);
  const [isOpen, setIsOpen] = useState(() => draftKey !== undefined && readDraft(draftKey) !== undefined);
  const tellDone = useDoneNotice();
  const isPhone = !useIsAtLeast('sm');

  function cancel(): void {
    if (draftKey) dropDraft(draftKey);
    setIsOpen(false);
  }
  function onDone(batchId?: string): void {
    setIsOpen(false);
    if (done) tellDone(done, batchId);
  }

  // The dialog is drawn elsewhere, but React would still pass its events up to a row or a form around the button.
  const contain = (event: { stopPropagation(): void }): void => event.stopPropagation();
  return (
    <span onClick={contain} onSubmit={contain}>
      <Button variant="outlined" {...button} onClick={() => setIsOpen(true)}>
        {label}
      </Button>
      <Dialog
        open={isOpen}
        onClose={(_event, reason) => reason === 'escapeKeyDown' && cancel()}
        fullScreen={isPhone && children !== undefined}
        scroll={isPhone ? 'paper' : 'body'}
      >
        <DialogTitle>{title}</DialogTitle>
        <ServerForm<Values> {...{ initial, submit, draft, onDone }}>
          {(problem) => (
            <>
              <DialogContent sx={{ pt: 1, pb: 0 }}>
                {text && (
                  <Typography component="div" color="textSecondary" sx={{ mb: 2.5 }}>
                    {text}
                  </Typography>
                )}
                <Stack spacing={1}>
                  {children}
                  {isFinal && <Typography sx={{ fontWeight: 600 }}>{t('This cannot be undone.')}</Typography>}
                  {problem}
                </Stack>
              </DialogContent>
              <DialogActions sx={{ px: 3, py: 2 }}>
                <Button color="inherit" onClick={cancel}>
                  {t('Cancel')}
                </Button>
                <SubmitButton label={submitLabel} color={isDestructive ? 'error' : undefined} />
              </DialogActions>
            </>
          )}
        </ServerForm>
      </Dialog>
    </span>
  );
}

export const MAIN: ButtonProps = { variant: 'contained' };
export const SMALL: ButtonProps = { size: 'small' };

import { Alert, Button } from '@mui/material';
import { useQueryClient } from '@tanstack/react-query';
import { useSetAtom } from 'jotai';
import { useNotify } from 'react-admin';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { refetchRecords } from '../../dataProvider/queryClient';
import { leftAloneAtom, undoCountAtom } from '../../state/undo';

/** Long enough to notice a slip and reach the button. */
const OFFER_MS = 12_000;

/** Undoes all that one call changed, and tells how that went. */
export function useUndoBatch(): (batchId: string) => Promise<void> {
  const [notify, client] = [useNotify(), useQueryClient()];
  const [showLeft, countUndo] = [useSetAtom(leftAloneAtom), useSetAtom(undoCountAtom)];
  return async (id) => {
    const { undone, left } = await dataProvider.call('POST /batches/:id/undo', { id });
    await refetchRecords(client);
    countUndo((count) => count + 1);
    if (left.length > 0) showLeft({ undone, left });
    else
      notify(
        undone === 1 ? t('Undone.') : t('{undone, plural, one {# change} other {# changes}} undone.', { undone }),
        { type: 'success' },
      );
  };
}

/** Tells of a success, with Undo if the write named its batch. */
export function useDoneNotice(): (text: string, batchId?: string) => void {
  const [notify, undoBatch] = [useNotify(), useUndoBatch()];
  return (text, batchId) => {
    if (!batchId) return notify(text, { type: 'success' });
    function undo(id: string): void {
      notify(t('Undoing…'), { type: 'info' });
      undoBatch(id).catch((error: unknown) => notify(messageOf(error), { type: 'error' }));
    }
    const button = (
      <Button color="inherit" size="small" onClick={() => undo(batchId)}>
        {t('Undo')}
      </Button>
    );
    notify(
      <Alert severity="success" variant="filled" icon={false} action={button} sx={{ alignItems: 'center' }}>
        {text}
      </Alert>,
      { autoHideDuration: OFFER_MS },
    );
  };
}

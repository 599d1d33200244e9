import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Change } from '@contract/schemas/changes';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../ActionButton';
import { FormDialog } from '../forms/FormDialog';
import { QUIET } from '../MoreActions';
import { StatusChip } from '../StatusChip';
import { useUndoBatch } from './undo';

export function UndoButtons({ change }: { change: Change }): ReactElement {
  const { id, can, through, batchId, batchSize, isUndone, effect } = change;
  const undoBatch = useUndoBatch();
  const isImport = through === 'import';
  const undo = (): Promise<unknown> => dataProvider.call('POST /changes/:id/undo', { id });
  return (
    <>
      {isUndone && <StatusChip label={t('Undone')} />}
      {can.includes('undo') && effect !== 'created' && (
        <ActionButton label={t('Undo')} button={QUIET} action={undo} done={t('Undone.')} />
      )}
      {(can.includes('undoBatch') || (can.includes('undo') && effect === 'created')) && (
        <FormDialog
          label={isImport ? t('Undo the import') : t('Undo the bulk edit')}
          button={QUIET}
          title={isImport ? t('Undo the import?') : t('Undo the bulk edit?')}
          text={t(
            'It made {batchSize, plural, one {# change} other {# changes}}. {through, select, true {What it added is removed, and what it changed gets} other {Each record gets}} its old values back. A record that has changed since is left alone, and listed.',
            { batchSize, through: through === 'import' },
          )}
          submit={() => undoBatch(batchId)}
        />
      )}
    </>
  );
}

import type { ReactElement } from 'react';
import type { Change } from '@contract/schemas/changes';
import { countOf } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../ActionButton';
import { FormDialog } from '../forms/FormDialog';
import { QUIET } from '../MoreActions';
import { StatusChip } from '../StatusChip';
import { useUndoBatch } from './undo';

export function UndoButtons({ change }: { change: Change }): ReactElement {
  const { id, can, through, batchId, batchSize, isUndone, effect } = change;
  const undoBatch = useUndoBatch();
  const whole = through === 'import' ? 'import' : 'bulk edit';
  const undo = (): Promise<unknown> => dataProvider.call('POST /changes/:id/undo', { id });
  return (
    <>
      {isUndone && <StatusChip label="Undone" />}
      {can.includes('undo') && effect !== 'created' && (
        <ActionButton label="Undo" button={QUIET} action={undo} done="Undone." />
      )}
      {(can.includes('undoBatch') || (can.includes('undo') && effect === 'created')) && (
        <FormDialog
          label={`Undo the ${whole}`}
          button={QUIET}
          title={`Undo the ${whole}?`}
          text={`It made ${countOf(batchSize, 'change')}. ${through === 'import' ? 'What it added is removed, and what it changed gets' : 'Each record gets'} its old values back. A record that has changed since is left alone, and listed.`}
          submit={() => undoBatch(batchId)}
        />
      )}
    </>
  );
}

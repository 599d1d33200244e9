import { TextField } from '@mui/material';
import { useContext, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useListContext, type RaRecord } from 'react-admin';
import { t } from '@contract/i18n';
import type { ListColumn } from '@contract/schemas/lists';
import { labelsOf } from '@contract/words/values';
import { ApiFailure, messageOf } from '../../dataProvider/failure';
import { batchOf } from '../../dataProvider/undoable';
import { useSave } from '../forms/useSave';
import { useDoneNotice } from '../history/undo';
import { ListLayoutContext } from './layout';

export type EditableRow = RaRecord<string> & { can?: string[] };

interface CellEditorProps {
  field: ListColumn;
  row: EditableRow;
  close: (returnsFocus: boolean) => void;
}

function valueOf({ input }: ListColumn, typed: string): unknown {
  if (input === 'boolean') return typed === 'true';
  if (typed === '' && input !== 'text') return null;
  return input === 'number' ? Number(typed) : typed;
}

/** Enter or leaving the cell saves, and Escape does not. A refusal keeps what was typed. */
export default function CellEditor({ field, row, close }: CellEditorProps): ReactElement {
  const { name, label, input, options } = field;
  // The list may be fetched again meanwhile. What the person saw decides whether someone else got in between.
  const [base] = useState(row);
  const shown = String((base[name] as string | number | boolean | null) ?? '');
  const [[typed, setTyped], [problem, setProblem]] = [useState(shown), useState<string>()];
  const [save, tellDone] = [useSave<EditableRow>(useListContext().resource), useDoneNotice()];
  const listed = useContext(ListLayoutContext)?.choices[name];
  const isSettled = useRef(false);

  async function commit(returnsFocus: boolean): Promise<void> {
    if (isSettled.current) return;
    isSettled.current = true;
    try {
      if (typed !== shown)
        tellDone(t('{label} saved.', { label }), await batchOf(() => save({ [name]: valueOf(field, typed) }, base)));
      close(returnsFocus);
    } catch (error) {
      setProblem((error instanceof ApiFailure && error.body.fields?.[name]) || messageOf(error));
      isSettled.current = false;
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) {
      event.preventDefault();
      void commit(true);
    }
    if (event.key !== 'Escape') return;
    isSettled.current = true;
    close(true);
  }

  const choices =
    input === 'boolean'
      ? [
          ['true', t('Yes')],
          ['false', t('No')],
        ]
      : ((listed && [...new Set(['', shown, ...listed])].map((each) => [each, each])) ??
        Object.entries(labelsOf(options)));
  return (
    <TextField
      autoFocus
      select={choices.length > 0}
      type={input === 'number' || input === 'date' ? input : undefined}
      value={typed}
      error={problem !== undefined}
      helperText={problem}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={onKeyDown}
      onBlur={() => problem === undefined && void commit(false)}
      onClick={(event) => event.stopPropagation()}
      slotProps={{ select: { native: true }, htmlInput: { 'aria-label': label } }}
      sx={{ m: 0, minWidth: 140 }}
    >
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </TextField>
  );
}

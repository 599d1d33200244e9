import EditIcon from '@mui/icons-material/EditOutlined';
import { Box, IconButton } from '@mui/material';
import { lazy, Suspense, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { t } from '@contract/i18n';
import type { ListColumn } from '@contract/schemas/lists';
import { inSentence } from '@contract/text';
import type { EditableRow } from './CellEditor';

const CellEditor = lazy(() => import('./CellEditor'));

interface EditableCellProps {
  field: ListColumn;
  row: EditableRow;
  children: ReactNode;
}

/** Its button shows on the row under the pointer or with the focus. A phone edits on the record's page. */
export function EditableCell({ field, row, children }: EditableCellProps): ReactElement {
  const [isEditing, setIsEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  if (!row.can?.includes('edit')) return <>{children}</>;

  function close(returnsFocus: boolean): void {
    setIsEditing(false);
    if (returnsFocus) setTimeout(() => button.current?.focus());
  }
  const reading = (
    <Box sx={{ display: 'inline-flex', alignItems: 'center' }}>
      <div>{children}</div>
      <IconButton
        ref={button}
        size="small"
        aria-label={t('Change {label} of {row}', {
          label: inSentence(field.label),
          row: String(row.name ?? row.title),
        })}
        onClick={(event) => {
          event.stopPropagation();
          setIsEditing(true);
        }}
        sx={{
          // It stands in the gap between columns, so that unseen it takes no room from the value.
          width: 26,
          ml: '4px',
          mr: '-30px',
          flexShrink: 0,
          display: { xs: 'none', sm: 'flex' },
          opacity: 0,
          'tr:hover &, tr:focus-within &': { opacity: 1 },
        }}
      >
        <EditIcon sx={{ fontSize: 16 }} />
      </IconButton>
    </Box>
  );
  return <Suspense fallback={reading}>{isEditing ? <CellEditor {...{ field, row, close }} /> : reading}</Suspense>;
}

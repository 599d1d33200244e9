import DownIcon from '@mui/icons-material/ArrowDownwardOutlined';
import UpIcon from '@mui/icons-material/ArrowUpwardOutlined';
import DragIcon from '@mui/icons-material/DragIndicatorOutlined';
import { Box, IconButton } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { t } from '@contract/i18n';
import { useAction } from '../ActionButton';

interface SortableListProps<Item> {
  items: Item[];
  nameOf: (item: Item) => string;
  save: (ids: string[]) => Promise<unknown>;
  children: (item: Item) => ReactNode;
}

const ARROWS = [
  { way: 'up', step: -1, Icon: UpIcon },
  { way: 'down', step: 1, Icon: DownIcon },
];

/** Rows that are put in order by dragging their handle, or with their arrow buttons by keyboard or touch. */
export function SortableList<Item extends { id: string }>({
  items,
  nameOf,
  save,
  children,
}: SortableListProps<Item>): ReactElement {
  const { run } = useAction();
  const [dragged, setDragged] = useState<Item>();
  const [over, setOver] = useState<number>();
  const [told, setTold] = useState('');
  // The new order shows at once, until the server's comes back.
  const [moved, setMoved] = useState<{ from: string; ids: string[] }>();
  const stored = items.map(({ id }) => id).join();
  if (moved && moved.from !== stored) setMoved(undefined);
  const shown = moved ? items.toSorted((a, b) => moved.ids.indexOf(a.id) - moved.ids.indexOf(b.id)) : items;

  function move(item: Item, place: number): void {
    if (!shown[place] || shown[place].id === item.id) return;
    const ids = shown
      .map(({ id }) => id)
      .filter((id) => id !== item.id)
      .toSpliced(place, 0, item.id);
    setMoved({ from: stored, ids });
    setTold(t('{item} is now {place} of {count}.', { item: nameOf(item), place: place + 1, count: ids.length }));
    run(() =>
      save(ids).catch((error: unknown) => {
        setMoved(undefined);
        throw error;
      }),
    );
  }

  return (
    <>
      <Box component="ol" sx={{ m: 0, p: 0, '& > li + li': { borderTop: 1, borderColor: 'divider' } }}>
        {shown.map((item, place) => (
          <Box
            component="li"
            key={item.id}
            onDragOver={(event) => {
              if (!dragged) return;
              event.preventDefault();
              setOver(place);
            }}
            onDrop={() => dragged && move(dragged, place)}
            sx={{
              display: 'flex',
              alignItems: 'center',
              gap: 1,
              px: { xs: 1.5, sm: 1 },
              py: 1,
              minHeight: 56,
              bgcolor: over === place ? 'action.selected' : undefined,
            }}
          >
            <Box
              draggable
              title={t('Drag to reorder')}
              onDragStart={({ dataTransfer, currentTarget }) => {
                dataTransfer.setDragImage(currentTarget.parentElement ?? currentTarget, 16, 28);
                setDragged(item);
              }}
              onDragEnd={() => {
                setDragged(undefined);
                setOver(undefined);
              }}
              sx={{ display: { xs: 'none', sm: 'flex' }, cursor: 'grab', color: 'text.secondary' }}
            >
              <DragIcon fontSize="small" />
            </Box>
            <Box
              sx={{
                flex: 1,
                minWidth: 0,
                display: 'flex',
                flexWrap: 'wrap',
                alignItems: 'center',
                gap: 1,
                '& > :not(* + *)': { flexGrow: 1 },
              }}
            >
              {children(item)}
            </Box>
            {ARROWS.map(({ way, step, Icon }) => (
              // Not `disabled` at the ends, which would drop the keyboard's focus.
              <IconButton
                key={way}
                size="small"
                aria-label={
                  way === 'up'
                    ? t('Move {title} up', { title: nameOf(item) })
                    : t('Move {title} down', { title: nameOf(item) })
                }
                aria-disabled={!shown[place + step]}
                onClick={() => move(item, place + step)}
                sx={{ opacity: shown[place + step] ? 1 : 0.3 }}
              >
                <Icon fontSize="small" />
              </IconButton>
            ))}
          </Box>
        ))}
      </Box>
      <Box role="status" sx={{ position: 'fixed', clipPath: 'inset(50%)', top: 0, left: 0 }}>
        {told}
      </Box>
    </>
  );
}

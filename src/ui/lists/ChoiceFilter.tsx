import CheckIcon from '@mui/icons-material/CheckOutlined';
import { Button, ListItemButton, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { t } from '@contract/i18n';

const SHOWN_AT_FIRST = 8;

/** A group of one-click filters on one field. Picking several means any of them. */
export function ChoiceFilter({
  label,
  source,
  choices,
}: {
  label: string;
  source: string;
  choices: { id: string; name: string }[];
}): ReactElement {
  const { filterValues, setFilters } = useListContext();
  const filters = filterValues as Record<string, string | string[] | undefined>;
  const picked = [filters[source] ?? []].flat();
  const toggle = (id: string): void =>
    setFilters({ ...filters, [source]: picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id] });
  const [showsAll, setShowsAll] = useState(choices.length === SHOWN_AT_FIRST + 1);
  const shown = choices.filter(({ id }, index) => showsAll || index < SHOWN_AT_FIRST || picked.includes(id));
  return (
    <div role="group" aria-label={label}>
      <Typography variant="caption" component="div" color="textSecondary" sx={{ px: 1.25, mb: 0.5 }}>
        {label}
      </Typography>
      {shown.map(({ id, name }) => (
        <ListItemButton
          key={id}
          selected={picked.includes(id)}
          aria-pressed={picked.includes(id)}
          onClick={() => toggle(id)}
          sx={{ px: 1.25, py: 0.625, justifyContent: 'space-between' }}
        >
          {name}
          {picked.includes(id) && <CheckIcon sx={{ fontSize: 16 }} />}
        </ListItemButton>
      ))}
      {shown.length < choices.length && (
        <Button size="small" onClick={() => setShowsAll(true)} sx={{ px: 1.25 }}>
          {t('Show all {count}', { count: choices.length })}
        </Button>
      )}
    </div>
  );
}

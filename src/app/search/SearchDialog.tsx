import { Autocomplete, Dialog, TextField, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useDebouncedEvent } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { MOST_MATCHES_COUNTED, type SearchGroup } from '@contract/schemas/lists';
import { folded } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { pathOf } from '../../dataProvider/paths';
import { useSession } from '../../state/session';
import { Identity } from '../../ui/Identity';
import type { Place } from '../../ui/screens';
import { placesFor, searchIn } from './places';

const TYPING_PAUSE_MS = 150;

interface Hit {
  key: string;
  group: string;
  label: string;
  detail?: string;
  to: string;
}

function hitsOf(results: SearchGroup[], places: Place[], q: string): Hit[] {
  // First names that start with the text, then those that hold it, then records found by, say, their customer's name.
  function rank({ matches }: SearchGroup): number {
    const positions = matches.map(({ name }) => folded(name).indexOf(folded(q)));
    if (positions.includes(0)) return 0;
    return positions.some((position) => position > 0) ? 1 : 2;
  }
  return results
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ resource, count, matches }) => {
      const place = places.find((each) => pathOf(each.resource) === resource);
      if (!place) return [];
      const group = place.label;
      const hits: Hit[] = matches.map(({ id, name, detail }) => ({
        ...{ key: id, group, label: name, detail },
        to: place.page?.(id) ?? searchIn(place, name),
      }));
      const label = count < MOST_MATCHES_COUNTED ? t('Show all {count}', { count }) : t('Show all');
      const rest = { key: resource, group, label, to: searchIn(place, q) };
      return count > matches.length ? [...hits, rest] : hits;
    });
}

/** Keeps the matches in the dialog, where Autocomplete would float them. */
const InPlace = ({ children }: { children?: unknown }): ReactElement => <div>{children as ReactNode}</div>;

export default function SearchDialog({ onClose }: { onClose: () => void }): ReactElement {
  const places = placesFor(useSession().user);
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const [q, setQ] = useState('');
  const askSoon = useDebouncedEvent(setQ, TYPING_PAUSE_MS);
  const { data, error, isFetching } = useQuery({
    queryKey: ['search', q],
    enabled: q !== '',
    queryFn: ({ signal }) =>
      dataProvider.call('GET /search', { query: { q, in: places.map(({ resource }) => pathOf(resource)) }, signal }),
  });
  const idle = q === '' ? t('Type part of a name. Arrow keys choose, Enter opens.') : t('Nothing matches.');

  return (
    <Dialog
      open
      onClose={onClose}
      disableRestoreFocus
      sx={{ '& .MuiDialog-container': { alignItems: 'flex-start' } }}
      slotProps={{
        paper: { 'aria-label': t('Search everywhere'), sx: { p: 1.5, mx: 2, mt: { xs: 2, sm: 10 }, width: '100%' } },
      }}
    >
      <Autocomplete<Hit>
        open
        autoHighlight
        forcePopupIcon={false}
        value={null}
        inputValue={typed}
        onInputChange={(_event, text, reason) => {
          if (reason !== 'input') return;
          setTyped(text);
          askSoon(text.trim());
        }}
        onClose={(_event, reason) => reason === 'escape' && onClose()}
        onChange={(_event, hit) => {
          if (hit) void navigate(hit.to);
          onClose();
        }}
        options={hitsOf(data?.results ?? [], places, q)}
        filterOptions={(hits) => hits}
        groupBy={({ group }) => group}
        getOptionKey={({ key }) => key}
        loading={isFetching}
        loadingText={t('Searching…')}
        noOptionsText={error ? <Typography color="error">{messageOf(error)}</Typography> : idle}
        slots={{ popper: InPlace }}
        slotProps={{
          paper: { elevation: 0, sx: { boxShadow: 0, border: 0 } },
          listbox: { sx: { maxHeight: '60dvh' } },
        }}
        renderOption={({ key, ...props }, { label, detail }) => (
          <li key={key} {...props}>
            <Identity name={label} details={[detail]} />
          </li>
        )}
        renderInput={(params) => <TextField {...params} label={t('Search everywhere')} autoFocus />}
      />
    </Dialog>
  );
}

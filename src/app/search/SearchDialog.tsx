import { Autocomplete, Dialog, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useDebouncedEvent } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { MOST_MATCHES_COUNTED, type SearchGroup } from '@contract/schemas/lists';
import { folded } from '@contract/text';
import { settingsFor } from '../../custom-pages/settings/findable';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { pathOf } from '../../dataProvider/paths';
import { useSession } from '../../state/session';
import { Identity } from '../../ui/Identity';
import { byName, type Destination } from '../../ui/byName';
import type { Place } from '../../ui/screens';
import { pagesFor } from './pages';
import { placesFor, searchIn } from './places';

const TYPING_PAUSE_MS = 150;
const MOST_DESTINATIONS = 5;

interface Hit {
  key: string;
  group: string;
  label: string;
  detail?: string;
  to: string;
  state?: object;
}

function hitsAmong(group: string, found: Destination[]): Hit[] {
  return found.map(({ within, ...hit }) => ({
    ...hit,
    group,
    key: `${hit.to} ${within.join()} ${hit.label}`,
    detail: within.join(' › '),
  }));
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
  const { user } = useSession();
  const places = placesFor(user);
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
  const named = (all: Destination[]): Destination[] => byName(all, typed).slice(0, MOST_DESTINATIONS);
  // Records come last, so that their arrival moves nothing under the arrow keys.
  const hits = typed.trim()
    ? [
        ...hitsAmong(t('Pages::search'), named(pagesFor(user))),
        ...hitsAmong(t('Settings'), named(settingsFor(user))),
        ...hitsOf(data?.results ?? [], places, q),
      ]
    : hitsAmong(t('Pages::search'), pagesFor(user));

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
          if (hit) void navigate(hit.to, { state: hit.state });
          onClose();
        }}
        options={hits}
        filterOptions={(all) => all}
        groupBy={({ group }) => group}
        getOptionKey={({ key }) => key}
        loading={isFetching || typed.trim() !== q}
        loadingText={t('Searching…')}
        noOptionsText={error ? t('Records could not be searched.') : t('Nothing matches.')}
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
        renderInput={(params) => (
          <TextField
            {...params}
            label={t('Search everywhere')}
            placeholder={t('A record, a page or a setting')}
            error={Boolean(error)}
            helperText={error && messageOf(error)}
            autoFocus
          />
        )}
      />
    </Dialog>
  );
}

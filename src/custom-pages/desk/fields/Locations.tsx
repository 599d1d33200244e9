import { Alert, Autocomplete, Box, Button, Stack, TextField, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { fillMarkdown } from '@contract/placeholders';
import { TEAM } from '@contract/roles';
import type { Finding, LocationInput } from '@contract/schemas/findings';
import { useAll } from '../../../dataProvider/hooks';
import { Replaced } from '../../../editor/shared/Replaced';
import type { SharedForm } from '../../../editor/shared/form';
import { keyOf } from '../../../shared/desk-places';
import { useActsAs } from '../../../state/session';
import { InputRow } from '../../../ui/forms/inputs';
import { Section } from '../../../ui/Section';
import type { FindingValues } from '@contract/document-values';

const SHOWN_AT_FIRST = 20;

interface LocationsProps {
  form: SharedForm<FindingValues>;
  finding: Finding;
  readOnly: boolean;
}

export function Locations({ form, finding, readOnly }: LocationsProps): ReactElement {
  const { locations } = form.values;
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const inScope = useAll('assets', { projectId: finding.projectId }, { enabled: useActsAs()(...TEAM) }).data ?? [];
  const names = new Map([...inScope, ...finding.locations.map(({ asset }) => asset)].map(({ id, name }) => [id, name]));
  const nameOf = (id: string): string => names.get(id) ?? t('An asset that was removed');
  const change = (index: number, location: LocationInput): void =>
    form.set('locations', locations.with(index, location));
  const [firstAssetId] = names.keys();
  const [firstLocation] = locations;
  const unfilled = FINDING_SECTIONS.filter((section) => /\{\{ ?asset ?\}\}/.test(form.values[section]));
  function fillIn(asset: string): void {
    for (const section of unfilled) form.set(section, fillMarkdown(form.values[section], { asset }));
  }
  function add(assetId: string): void {
    form.set('locations', [...locations, { assetId, place: '' }]);
    setLimit(Infinity);
  }
  return (
    <div id={keyOf({ findingId: finding.id, field: 'locations' })}>
      <Section
        title={t('Affected assets')}
        actions={
          !readOnly &&
          firstAssetId && (
            <Button size="small" onClick={() => add(firstAssetId)}>
              {t('Add a location')}
            </Button>
          )
        }
      >
        <Stack spacing={1.5}>
          <Replaced
            form={form}
            field="locations"
            label={t('Affected assets')}
            describe={(list) => list.map(({ assetId, place }) => `${nameOf(assetId)} ${place}`).join('\n')}
          />
          {locations.length === 0 && (
            <Typography color="textSecondary">
              {firstAssetId
                ? t('Say where the weakness is, so that each place can be retested.')
                : t('None. The team chooses them from the project’s scope.')}
            </Typography>
          )}
          {locations.slice(0, limit).map((location, index) => (
            <Box
              key={index}
              sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr) auto', gap: 1, alignItems: 'start' }}
            >
              <InputRow>
                <Autocomplete
                  disableClearable
                  disabled={readOnly}
                  options={[...names.keys()]}
                  getOptionLabel={nameOf}
                  getOptionKey={String}
                  value={location.assetId}
                  onChange={(_event, assetId) => change(index, { ...location, assetId })}
                  renderInput={(input) => <TextField {...input} label={t('Asset')} />}
                />
                <TextField
                  label={t('Port, path or parameter')}
                  disabled={readOnly}
                  value={location.place}
                  onChange={({ target }) => change(index, { ...location, place: target.value })}
                />
              </InputRow>
              {!readOnly && (
                <Button onClick={() => form.set('locations', locations.toSpliced(index, 1))}>{t('Remove')}</Button>
              )}
            </Box>
          ))}
          {!readOnly && firstLocation && unfilled.length > 0 && (
            <Button
              sx={{ alignSelf: 'start', overflowWrap: 'anywhere' }}
              onClick={() => fillIn(nameOf(firstLocation.assetId))}
            >
              {t("Replace '{{'asset'}}' in the text with {assetId}", { assetId: nameOf(firstLocation.assetId) })}
            </Button>
          )}
          {locations.length > limit && (
            <Button onClick={() => setLimit(limit + 200)}>
              {t('Show more of the {count}', { count: locations.length })}
            </Button>
          )}
          {form.problems.locations && <Alert severity="error">{form.problems.locations}</Alert>}
        </Stack>
      </Section>
    </div>
  );
}

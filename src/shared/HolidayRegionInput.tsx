import type { ReactElement } from 'react';
import { AutocompleteInput } from 'react-admin';
import { t } from '@contract/i18n';
import { useRead } from '../dataProvider/hooks';

export function HolidayRegionInput({ source, helperText }: { source: string; helperText: string }): ReactElement {
  const { data, isPending } = useRead('GET /holidayregions');
  return (
    <AutocompleteInput
      {...{ source, helperText, isPending }}
      label={t('Public holidays')}
      choices={data?.regions ?? []}
      optionText="name"
      parse={(region: string | null) => region ?? ''}
    />
  );
}

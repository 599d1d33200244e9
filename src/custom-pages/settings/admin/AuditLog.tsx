import { Autocomplete, Box, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, useListContext } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { AuditEntry } from '@contract/schemas/audit';
import { listOf } from '@contract/text';
import { eventLabel, subjectOf } from '@contract/words/events';
import { fieldLabel } from '@contract/words/fields';
import { useAll } from '../../../dataProvider/hooks';
import { Identity } from '../../../ui/Identity';
import { ChangedFields } from '../../../ui/history/ChangedFields';
import { throughWords } from '../../../ui/history/History';
import { UndoButtons } from '../../../ui/history/UndoButtons';
import { RecordFilter, useFilter } from '../../../ui/lists/RecordFilter';
import { fromDesktop, fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { RelatedList } from '../../../ui/lists/RelatedList';
import { SearchBox } from '../../../ui/lists/SearchBox';

const Column = DataTable.Col<AuditEntry>;
const NOUNS = [
  ...[
    'person',
    'user',
    'request',
    'settings',
    'firm',
    'sso',
    'sign-in-rules',
    'directory',
    'service',
    'plan',
    'vendor',
    'customer',
    'deletion',
  ],
  ...['quote', 'subscription', 'project', 'booking', 'assessment', 'credential', 'finding', 'retest', 'report'],
  ...['contact', 'template', 'asset', 'upload', 'scan', 'chat', 'integration', 'ai-call', 'ai-consent'],
];
/** The nouns whose records have a page. */
const PAGES: Record<string, string> = {
  ...{ vendor: 'partners', customer: 'customers', quote: 'quotes', user: 'users' },
  ...{ project: 'projects', assessment: 'assessments', finding: 'findings', contact: 'contacts' },
};

function NounFilter(): ReactElement {
  const [noun, setNoun] = useFilter('noun');
  return (
    <Autocomplete
      options={NOUNS.toSorted((a, b) => subjectOf(a).localeCompare(subjectOf(b)))}
      value={noun || null}
      getOptionLabel={(option) => subjectOf(option)}
      onChange={(_event, option) => setNoun(option ?? undefined)}
      renderInput={(params) => <TextField {...params} label={t('About')} />}
    />
  );
}

function DayFilter({ source, label }: { source: string; label: string }): ReactElement {
  const [day, setDay] = useFilter(source);
  // A year that is still being typed is a valid date too.
  const onChange = (typed: string): void => void ((typed === '' || typed >= '1970') && setDay(typed));
  return (
    <TextField
      key={day === '' ? 'empty' : 'set'}
      type="date"
      label={label}
      defaultValue={day}
      onChange={({ target }) => onChange(target.value)}
      slotProps={{ inputLabel: { shrink: true } }}
    />
  );
}

function Filters(): ReactElement {
  return (
    <Box
      sx={{
        p: 2,
        display: 'grid',
        gap: 1.5,
        gridTemplateColumns: 'repeat(auto-fit, minmax(140px, 1fr))',
        '& .MuiFormControl-root': { m: 0 },
      }}
    >
      <SearchBox />
      <NounFilter />
      <RecordFilter source="actorId" label={t('Who')} resource="users" />
      <RecordFilter source="customerId" label={t('Customer')} resource="customers" />
      <DayFilter source="from" label={t('From::date')} />
      <DayFilter source="to" label={t('To::date')} />
    </Box>
  );
}

function Event({ id, action, about, formerNames, fields, recordId }: AuditEntry): ReactElement {
  const { data: entries = [] } = useListContext<AuditEntry>();
  const change = useAll('changes', { id: entries.map((entry) => entry.id) }).data?.find((each) => each.id === id);
  const named = action === 'request.refused' ? fields : fields.map(fieldLabel);
  const page = about && PAGES[action.split('.')[0] ?? ''];
  const former = formerNames.filter((name) => name !== about);
  return (
    <>
      <Identity
        name={eventLabel(action)}
        to={page ? `/app/${page}/${recordId}` : undefined}
        details={[
          about,
          former.length > 0 && t('once {former}', { former: listOf(former) }),
          change ? throughWords(change) : named.join(', '),
        ]}
      />
      {change && change.effect !== 'created' && <ChangedFields change={change} />}
      {change && <UndoButtons change={change} />}
    </>
  );
}

export default function AuditLog(): ReactElement {
  return (
    <RelatedList title={t('Audit log')} resource="auditentries" perPage={50} isBusy={() => false} filtersInAddress>
      <Filters />
      <RecordTable empty={{ title: t('Nothing has happened yet') }}>
        <Column source="action" label={t('What')} render={(entry) => <Event {...entry} />} />
        <Column
          source="actor"
          label={t('Who')}
          render={({ actor, ip }) => actor?.name ?? (ip ? t('A visitor') : t('The portal'))}
        />
        <Column label={t('Customer')} sx={fromTablet} render={({ customer }) => customer?.name} />
        <Column label={t('From::address')} sx={fromDesktop} render={({ ip }) => ip} />
        <Column source="createdAt" label={t('When')} render={({ createdAt }) => formatInstant(createdAt)} />
      </RecordTable>
    </RelatedList>
  );
}

import { Alert, Box, Checkbox, FormControlLabel, MenuItem, Stack, TextField, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { BooleanInput, DataTable, DateTimeInput, useListContext, useStore } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { LOG_MINUTES_AROUND, type LogEntry, type LogFields } from '@contract/records/log';
import type { Assessment } from '@contract/schemas/assessments';
import { listOf } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { entriesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { InputRow, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { SearchBox } from '../../ui/lists/SearchBox';
import { QUIET } from '../../ui/Rows';
import { LeftBehind } from '../assessments/LeftBehind';

const Column = DataTable.Col<LogEntry>;
const SHIFTS = { start: t('Started testing'), stop: t('Stopped testing'), action: '' };
const ONLY = {
  all: t('Everything'),
  outside: t('Outside the authorization'),
  'left-behind': t('Still to be cleaned up'),
};

const asInstant = (typed: string | null): string | undefined =>
  typed && !Number.isNaN(Date.parse(typed)) ? new Date(typed).toISOString() : undefined;

function EntryInputs(): ReactElement {
  return (
    <>
      <Text source="summary" label={t('What you did')} autoFocus />
      <Text source="command" label={t('Command')} multiline />
      <InputRow>
        <Text source="target" label={t('Target')} />
        <Text source="source" label={t('From address')} />
      </InputRow>
      <InputRow>
        <DateTimeInput
          source="at"
          label={t('When')}
          parse={asInstant}
          helperText={t('By this device’s clock. Empty is now.')}
        />
        <Text source="technique" label={t('ATT&CK technique')} placeholder="T1110.003" />
      </InputRow>
      <Text
        source="leftBehind"
        label={t('Left behind')}
        helperText={t('An account, file or change that must be removed again.')}
      />
      <BooleanInput source="isPrinted" label={t('Show in a report’s timeline')} />
    </>
  );
}

function Shift({ id }: { id: string }): ReactElement {
  const { user } = useSession();
  const { data } = useRead('GET /assessments/:id/testers', { id });
  const [tellCustomer, setTellCustomer] = useStore(`tells-customer:${id}`, false);
  const isOn = data?.testers.some((each) => each.user.id === user.id);
  const testers = data?.testers.map((each) =>
    t('{user}, since {since}', { user: each.user.name, since: formatInstant(each.since) }),
  );
  return (
    <Stack direction="row" useFlexGap spacing={2} sx={{ flexWrap: 'wrap', alignItems: 'center' }}>
      <ActionButton
        label={isOn ? t('Stop for the day') : t('Start for the day')}
        button={{ disabled: !data }}
        action={() =>
          dataProvider.call('POST /assessments/:id/logentries', {
            id,
            body: { kind: isOn ? 'stop' : 'start', tellCustomer },
          })
        }
      />
      <FormControlLabel
        label={t('Tell the customer')}
        control={<Checkbox checked={tellCustomer} onChange={(_event, isChecked) => setTellCustomer(isChecked)} />}
      />
      {testers && (
        <Typography color="textSecondary">
          {testers.length > 0
            ? t('Testing now: {testers}', { testers: testers.join('; ') })
            : t('Nobody is testing now.')}
        </Typography>
      )}
    </Stack>
  );
}

function Filters({ id }: { id: string }): ReactElement {
  const { filterValues, setFilters } = useListContext();
  const [typed, setTyped] = useState('');
  const { around: at, only = 'all' } = filterValues as { around?: string; only?: string };
  const testers = useRead('GET /assessments/:id/testers', { id, query: { at }, enabled: Boolean(at) }).data?.testers;
  const who = listOf(
    testers?.map(({ user, source }) => (source ? t('{user} from {source}', { user: user.name, source }) : user.name)) ??
      [],
  );
  return (
    <Stack spacing={1.5} sx={{ p: 2 }}>
      <Box
        sx={{
          display: 'grid',
          gap: 1.5,
          gridTemplateColumns: 'repeat(auto-fit, minmax(190px, 1fr))',
          '&& > *': { m: 0, minWidth: 0 },
        }}
      >
        <SearchBox />
        <TextField
          select
          label={t('Show')}
          value={only}
          onChange={({ target }) =>
            setFilters({ ...(filterValues as object), only: target.value === 'all' ? undefined : target.value })
          }
        >
          {entriesOf(ONLY).map(([value, label]) => (
            <MenuItem key={value} value={value}>
              {label}
            </MenuItem>
          ))}
        </TextField>
        <TextField
          type="datetime-local"
          label={t('Was that us, at')}
          value={at || !asInstant(typed) ? typed : ''}
          onChange={({ target }) => {
            setTyped(target.value);
            setFilters({ ...(filterValues as object), around: asInstant(target.value) });
          }}
          slotProps={{ inputLabel: { shrink: true } }}
        />
      </Box>
      {at && testers && (
        <Alert severity="info">
          {who
            ? t('At {at}, testing was under way: {who}. Below is what was logged within {around} minutes.', {
                at: formatInstant(at),
                who,
                around: LOG_MINUTES_AROUND,
              })
            : t('At {at}, nobody had started testing. Below is what was logged within {around} minutes.', {
                at: formatInstant(at),
                around: LOG_MINUTES_AROUND,
              })}
        </Alert>
      )}
    </Stack>
  );
}

function Action({ entry }: { entry: LogEntry }): ReactElement {
  const { kind, summary, command, target, technique, leftBehind, isCleanedUp, isPrinted, warning } = entry;
  const details = [
    target,
    technique,
    leftBehind && `${isCleanedUp ? t('Cleaned up') : t('Left behind')}: ${leftBehind}`,
    !isPrinted && t('Not for the report'),
  ];
  return (
    <Box sx={{ overflowWrap: 'anywhere' }}>
      {[SHIFTS[kind], summary].filter(Boolean).join('. ')}
      {command && (
        <Box component="code" sx={{ display: 'block', fontSize: 13, whiteSpace: 'pre-wrap' }}>
          {command}
        </Box>
      )}
      <Typography variant="caption" color="textSecondary" component="div">
        {details.filter(Boolean).join(' · ')}
      </Typography>
      {warning && (
        <Typography variant="body2" color="error">
          {warning}
        </Typography>
      )}
    </Box>
  );
}

function Correct({ entry }: { entry: LogEntry }): ReactElement | false {
  const save = useSave('logentries');
  return (
    entry.can.includes('edit') && (
      <FormDialog<LogEntry>
        label={t('Edit')}
        title={t('Correct the entry')}
        button={QUIET}
        submitLabel={t('Save')}
        initial={entry}
        submit={save}
        done={t('Entry saved.')}
      >
        <EntryInputs />
      </FormDialog>
    )
  );
}

export function ActivityLog({ record: { id, stage } }: { record: Assessment }): ReactElement {
  const isRunning = ['unscheduled', 'scheduled', 'testing'].includes(stage);
  const add = (body: Partial<LogFields>): Promise<unknown> =>
    dataProvider.call('POST /assessments/:id/logentries', { id, body: { ...body, at: body.at ?? undefined } });
  return (
    <>
      <Shift id={id} />
      {isRunning && <LeftBehind assessmentId={id} />}
      <RelatedList
        title={t('Activity log')}
        resource={`assessments/${id}/logentries`}
        sort={{ field: 'at', order: 'DESC' }}
        actions={
          <FormDialog<Partial<LogFields>>
            label={t('Add an entry')}
            initial={{ isPrinted: true }}
            submit={add}
            done={t('Entry added.')}
          >
            <EntryInputs />
          </FormDialog>
        }
      >
        <Filters id={id} />
        <RecordTable
          empty={{
            title: t('Nothing is logged yet'),
            text: t('Put “sallyport log --” before a command, or add an entry here.'),
          }}
        >
          <Column
            source="at"
            label={t('When')}
            sx={{ width: { xs: 92, sm: 130 } }}
            render={({ at }) => formatInstant(at)}
          />
          <Column
            source="user"
            label={t('Who')}
            disableSort
            sx={fromTablet}
            render={({ user, source }) => <Box sx={{ whiteSpace: 'pre-line' }}>{`${user.name}\n${source}`}</Box>}
          />
          <Column source="summary" label={t('What')} disableSort render={(entry) => <Action entry={entry} />} />
          <Column
            source="can"
            label={t('Correct')}
            disableSort
            align="right"
            sx={fromTablet}
            render={(entry) => <Correct entry={entry} />}
          />
        </RecordTable>
      </RelatedList>
    </>
  );
}

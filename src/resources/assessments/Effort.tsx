import { Alert, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, DateInput, NumberInput } from 'react-admin';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import type { TimeEntry } from '@contract/schemas/time';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { Facts } from '../../ui/Facts';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';

const Column = DataTable.Col<TimeEntry>;

export function EffortFacts({ assessmentId: id }: { assessmentId: string }): ReactElement | null {
  const effort = useRead('GET /assessments/:id/effort', { id }).data?.effort;
  if (!effort) return null;
  return (
    <Stack spacing={1.5}>
      <Facts
        title={t('Days')}
        facts={{
          [t('Sold')]: effort.soldDays || null,
          [t('Booked')]: effort.bookedDays,
          [t('Worked')]: Number(effort.workedDays.toFixed(2)),
        }}
      />
      {effort.warning && <Alert severity="warning">{effort.warning}</Alert>}
    </Stack>
  );
}

export function TimeEntries({ assessment: { id } }: { assessment: Assessment }): ReactElement {
  const { today } = useSession().firm;
  return (
    <RelatedList
      title={useActsAs()('manager') ? t('Hours worked') : t('Your hours')}
      resource="timeentries"
      filter={{ assessmentId: id }}
      sort={{ field: 'on', order: 'DESC' }}
      actions={
        <FormDialog
          label={t('Add hours')}
          button={SMALL}
          initial={{ on: today }}
          submit={dataProvider.submitTo('POST /assessments/:id/time', { id })}
          done={t('Hours added.')}
        >
          <InputRow>
            <DateInput source="on" label={t('Day')} validate={REQUIRED} />
            <NumberInput source="hours" label={t('Hours')} min={0} max={24} step={0.5} validate={REQUIRED} autoFocus />
          </InputRow>
        </FormDialog>
      }
    >
      <RecordTable empty={{ title: t('No hours yet'), text: t('Engineers confirm their week under Time.') }}>
        <Column
          source="on"
          label={t('Day')}
          render={({ on, user }) => (
            <Identity name={formatDate(on)} to={`/app/time?weekOf=${on}&userId=${user.id}`} details={[user.name]} />
          )}
        />
        <Column source="hours" label={t('Hours')} align="right" />
      </RecordTable>
    </RelatedList>
  );
}

import { t } from '@contract/i18n';
import { sumOf } from '@contract/money';
import { listOf } from '@contract/text';
import { Alert, type ButtonProps } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { AutocompleteArrayInput, BooleanInput, DateInput, SelectInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Assessment, ScheduleInput } from '@contract/schemas/assessments';
import type { Reference } from '@contract/schemas/common';
import { dataProvider } from '../../dataProvider';
import { useAll, useRead } from '../../dataProvider/hooks';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { FreeEngineers, notBeforeStart, WarningList } from './FreeEngineers';
import { UnconfirmedUsers } from './NextStep';
import { Suggestions } from './Suggestions';

function ScheduleInputs({ projectId, soldDays }: { projectId: string; soldDays: number }): ReactElement {
  const staffWith = (...roles: string[]): object => ({ roles, status: ['active', 'invited'] });
  const engineers = useAll('users', staffWith('engineer')).data ?? [];
  const proofreaders = useAll('users', staffWith('proofreader', 'manager', 'admin')).data ?? [];
  const {
    assessmentId = '',
    startsOn = '',
    endsOn = '',
    engineerIds = [],
    endsAtNoon,
  } = useWatch() as Partial<ScheduleInput>;
  const plan = { assessmentId, startsOn, endsOn, engineerIds, endsAtNoon };
  const hasDays = Boolean(startsOn) && endsOn >= startsOn;
  const { setValue } = useFormContext();
  const { engineers: everyone } =
    useRead('GET /availability', { query: { startsOn, endsOn, assessmentId }, enabled: hasDays }).data ?? {};
  const free: Reference[] | undefined = everyone?.filter(
    ({ id, warnings }) => warnings.length === 0 && !engineerIds.includes(id),
  );
  const { data } = useQuery({
    queryKey: ['schedule-preview', plan],
    queryFn: () => dataProvider.call('POST /projects/:id/schedule/preview', { id: projectId, body: plan }),
    enabled: hasDays && engineerIds.length > 0,
  });
  return (
    <>
      <InputRow>
        <DateInput source="startsOn" label={t('First day')} validate={REQUIRED} />
        <DateInput source="endsOn" label={t('Last day')} validate={[REQUIRED, notBeforeStart]} />
      </InputRow>
      <BooleanInput
        source="endsAtNoon"
        label={t('Finish at noon')}
        helperText={false}
        sx={{ '&&': { mt: -1.5, mb: 1 } }}
      />
      <AutocompleteArrayInput
        source="engineerIds"
        label={t('Engineers')}
        choices={engineers}
        optionText="name"
        validate={REQUIRED}
        helperText={t('They join the project’s team.')}
      />
      {data && (
        <Alert severity={soldDays && data.bookedDays !== soldDays ? 'warning' : 'info'}>
          {soldDays
            ? t(
                'This books {bookedDays, plural, one {# working day} other {# working days}}, against {soldDays} sold.',
                { bookedDays: data.bookedDays, soldDays },
              )
            : t('This books {bookedDays, plural, one {# working day} other {# working days}}.', {
                bookedDays: data.bookedDays,
              })}
          {data.holidays.length > 0 && ` ${t('It does not count {holidays}.', { holidays: listOf(data.holidays) })}`}
        </Alert>
      )}
      <WarningList warnings={data?.warnings} />
      {free && (
        <FreeEngineers
          free={free}
          onPick={(id) => setValue('engineerIds', [...engineerIds, id], { shouldValidate: true })}
        />
      )}
      <SelectInput source="proofreaderId" label={t('Proofreader')} choices={proofreaders} optionText="name" />
      <Text
        source="sourceAddresses"
        label={t('Testers’ source addresses')}
        helperText={t('The customer sees these when it authorizes the test.')}
      />
    </>
  );
}

export function Schedule({ assessment, button }: { assessment: Assessment; button?: ButtonProps }): ReactElement {
  const { id, projectId, startsOn, endsOn, engineers, proofreaderId, sourceAddresses } = assessment;
  const isFirst = assessment.stage === 'unscheduled';
  return (
    <FormDialog
      label={isFirst ? t('Schedule::verb') : t('Reschedule')}
      button={button ?? (isFirst ? MAIN : undefined)}
      title={t('Schedule {assessment} for {customer}', {
        assessment: assessment.name,
        customer: assessment.customer.name,
      })}
      text={
        assessment.stage === 'testing'
          ? t('Days before today stay with whoever worked them. Each engineer whose days change is mailed.')
          : t('Each engineer whose days change is mailed.')
      }
      submitLabel={t('Save schedule')}
      initial={{
        assessmentId: id,
        startsOn: startsOn ?? undefined,
        endsOn: endsOn ?? undefined,
        endsAtNoon: assessment.endsAtNoon,
        proofreaderId,
        sourceAddresses: sourceAddresses ?? undefined,
        engineerIds: engineers?.map((engineer) => engineer.id),
      }}
      submit={dataProvider.submitTo('POST /projects/:id/schedule', { id: projectId })}
      done={t('Schedule saved.')}
    >
      {assessment.stage !== 'testing' && <Suggestions assessmentId={id} />}
      <ScheduleInputs projectId={projectId} soldDays={sumOf(assessment.services?.map(({ days }) => days) ?? [])} />
      <UnconfirmedUsers customerId={assessment.customerId} />
    </FormDialog>
  );
}

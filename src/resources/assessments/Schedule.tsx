import type { ButtonProps } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { AutocompleteArrayInput, DateInput, SelectInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Assessment, ScheduleInput } from '@contract/schemas/assessments';
import type { Availability } from '@contract/schemas/bookings';
import type { Reference } from '@contract/schemas/common';
import type { User } from '@contract/schemas/users';
import { useAll, useRead } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { FreeEngineers, notBeforeStart, WarningList } from './FreeEngineers';
import { UnconfirmedUsers } from './NextStep';

function ScheduleInputs({ path }: { path: string }): ReactElement {
  const staffWith = (...roles: string[]): object => ({ roles, status: ['active', 'invited'] });
  const engineers = useAll<User>('users', staffWith('engineer')).data ?? [];
  const proofreaders = useAll<User>('users', staffWith('proofreader', 'manager', 'admin')).data ?? [];
  const { assessmentId, startsOn = '', endsOn = '', engineerIds = [] } = useWatch() as Partial<ScheduleInput>;
  const plan = { assessmentId, startsOn, endsOn, engineerIds };
  const hasDays = Boolean(startsOn) && endsOn >= startsOn;
  const { setValue } = useFormContext();
  const { engineers: everyone } =
    useRead<{ engineers: Availability[] }>(
      `availability?${new URLSearchParams({ startsOn, endsOn, assessmentId: assessmentId ?? '' })}`,
      hasDays,
    ).data ?? {};
  const free: Reference[] | undefined = everyone?.filter(
    ({ id, warnings }) => warnings.length === 0 && !engineerIds.includes(id),
  );
  const { data } = useQuery({
    queryKey: ['schedule-preview', plan],
    queryFn: () => api.post<{ warnings: string[] }>(`${path}/preview`, plan),
    enabled: hasDays && engineerIds.length > 0,
  });
  return (
    <>
      <InputRow>
        <DateInput source="startsOn" label="First day" validate={REQUIRED} />
        <DateInput source="endsOn" label="Last day" validate={[REQUIRED, notBeforeStart]} />
      </InputRow>
      <AutocompleteArrayInput
        source="engineerIds"
        label="Engineers"
        choices={engineers}
        optionText="name"
        validate={REQUIRED}
        helperText="They join the project’s team."
      />
      <WarningList warnings={data?.warnings} />
      {free && (
        <FreeEngineers
          free={free}
          onPick={(id) => setValue('engineerIds', [...engineerIds, id], { shouldValidate: true })}
        />
      )}
      <SelectInput source="proofreaderId" label="Proofreader" choices={proofreaders} optionText="name" />
      <Text
        source="sourceAddresses"
        label="Testers’ source addresses"
        helperText="The customer sees these when it authorizes the test."
      />
    </>
  );
}

export function Schedule({ assessment, button }: { assessment: Assessment; button?: ButtonProps }): ReactElement {
  const { id, projectId, startsOn, endsOn, engineers, proofreaderId, sourceAddresses } = assessment;
  const path = `projects/${projectId}/schedule`;
  const isFirst = assessment.stage === 'unscheduled';
  return (
    <FormDialog
      label={isFirst ? 'Schedule' : 'Reschedule'}
      button={button ?? (isFirst ? MAIN : undefined)}
      title={`Schedule ${assessment.name} for ${assessment.customer.name}`}
      submitLabel="Save schedule"
      initial={{
        assessmentId: id,
        startsOn,
        endsOn,
        proofreaderId,
        sourceAddresses,
        engineerIds: engineers?.map((engineer) => engineer.id),
      }}
      submit={(values) => api.post(path, values)}
      done="Schedule saved."
    >
      <ScheduleInputs path={path} />
      <UnconfirmedUsers customerId={assessment.customerId} />
    </FormDialog>
  );
}

import { t } from '@contract/i18n';
import { AWAY_KINDS } from '@contract/schemas/assessments';
import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Link, Stack, Typography } from '@mui/material';
import { useEffect, type ReactElement } from 'react';
import { AutocompleteInput, BooleanInput, DateInput, SelectInput, useNotify } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { Link as RouterLink } from 'react-router-dom';
import type { NewBooking } from '@contract/schemas/bookings';
import type { Reference } from '@contract/schemas/common';
import { dataProvider } from '../../../dataProvider';
import { useAll, useDeleteRecord, useRead } from '../../../dataProvider/hooks';
import { FreeEngineers, notBeforeStart, WarningList } from '../../../resources/assessments/FreeEngineers';
import { useActsAs, useSession } from '../../../state/session';
import { choicesOf, datesOf } from '../../../ui/format';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { InputRow, REQUIRED } from '../../../ui/forms/inputs';
import { ServerForm } from '../../../ui/forms/ServerForm';
import { SubmitButton } from '../../../ui/forms/SubmitButton';
import { carryOut, KIND_LABELS, warningsFor, type Place, type Plan } from './plans';

/** Tells of a saved booking, with whatever the server warned of. */
export function useBookingNotice(): (saved: { warnings: string[] }) => void {
  const notify = useNotify();
  return ({ warnings }) =>
    notify([t('Booking saved.'), ...warnings].join(' '), { type: warnings.length > 0 ? 'warning' : 'success' });
}

function PlaceInputs({ engineers, bookingId }: { engineers: Reference[]; bookingId?: string }): ReactElement {
  const isManager = useActsAs()('manager');
  const { setValue } = useFormContext();
  const { userId, startsOn = '', endsOn = '', isHalfDay } = useWatch() as Partial<Place>;
  const { data } = useRead('GET /availability', {
    query: { startsOn, endsOn, bookingId, isHalfDay },
    enabled: Boolean(startsOn) && endsOn >= startsOn,
  });
  const warnings = warningsFor(userId, data);
  return (
    <>
      {isManager && (
        <SelectInput source="userId" label={t('Engineer')} choices={engineers} optionText="name" validate={REQUIRED} />
      )}
      <InputRow>
        <DateInput source="startsOn" label={t('First day')} validate={REQUIRED} />
        <DateInput source="endsOn" label={t('Last day')} validate={[REQUIRED, notBeforeStart]} />
      </InputRow>
      <BooleanInput source="isHalfDay" label={t('Half of each day')} helperText={false} />
      <WarningList warnings={warnings} />
      {isManager && data && warnings.length > 0 && (
        <FreeEngineers
          free={data.engineers.filter((each) => each.warnings.length === 0)}
          onPick={(id) => setValue('userId', id)}
        />
      )}
    </>
  );
}

/** `target` is an assessment's id or, after this, a quote's. */
const QUOTE = 'quote:';
type BookingValues = NewBooking & { target?: string | null };

const STAGES_TO_BOOK: Partial<Record<NewBooking['kind'], object>> = {
  testing: { maxStage: 'testing' },
  tentative: { stage: 'unscheduled' },
};

function WorkInputs(): ReactElement {
  const isManager = useActsAs()('manager');
  const kind = useWatch({ name: 'kind' }) as NewBooking['kind'];
  const isWork = !AWAY_KINDS.includes(kind);
  const filter = STAGES_TO_BOOK[kind] ?? { stage: ['scheduled', 'testing', 'draft', 'delivered', 'closed'] };
  const { data = [] } = useAll('assessments', filter, { enabled: isWork, sort: { field: 'startsOn', order: 'DESC' } });
  const quotes =
    useAll('quotes', { status: ['draft', 'sent', 'accepted'] }, { enabled: kind === 'tentative' }).data ?? [];
  const choices = [
    ...(kind === 'tentative' ? quotes : []).map(({ id, name, customer, services }) => ({
      id: QUOTE + id,
      name: `${customer.name}: ${name}, ${services}`,
    })),
    ...data.map(({ id, name, customer }) => ({ id, name: `${customer.name}: ${name}` })),
  ];
  return (
    <>
      <SelectInput
        source="kind"
        label={t('For')}
        choices={choicesOf(KIND_LABELS).filter(({ id }) => isManager || AWAY_KINDS.includes(id))}
        validate={REQUIRED}
        helperText={kind === 'tentative' && t('It holds the days, gives no access and mails nobody.')}
      />
      {isWork && (
        <AutocompleteInput
          source="target"
          label={kind === 'tentative' ? t('Quote or assessment') : t('Assessment')}
          choices={choices}
          optionText="name"
          validate={REQUIRED}
        />
      )}
    </>
  );
}

export function NewBookingButton({ engineers }: { engineers: Reference[] }): ReactElement {
  const isManager = useActsAs()('manager');
  const { user } = useSession();
  const tell = useBookingNotice();
  async function submit({ target, ...booking }: BookingValues): Promise<void> {
    const subject = target?.startsWith(QUOTE) ? { quoteId: target.slice(QUOTE.length) } : { assessmentId: target };
    tell(await dataProvider.call('POST /bookings', { body: { ...booking, ...subject } }));
  }
  return (
    <FormDialog<BookingValues>
      label={isManager ? t('New booking') : t('Book leave')}
      button={MAIN}
      submitLabel={t('Book')}
      initial={{ kind: 'leave', userId: isManager ? undefined : user.id }}
      submit={submit}
    >
      <WorkInputs />
      <PlaceInputs engineers={engineers} />
    </FormDialog>
  );
}

/** `dropped` is the day that a drag chose, whose second part already has its place. */
function SplitInput({ dropped }: { dropped?: string }): ReactElement {
  const { setValue } = useFormContext();
  const on = useWatch({ name: 'on' }) as string | null | undefined;
  useEffect(() => {
    if (on && on !== dropped) setValue('startsOn', on);
  }, [on, dropped, setValue]);
  return (
    <DateInput
      source="on"
      label={t('Split from')}
      helperText={t('Optional: the days before this one stay as they are, and only the rest is moved.')}
    />
  );
}

export function BookingDialog({
  plan,
  engineers,
  onClose,
}: {
  plan: Plan;
  engineers: Reference[];
  onClose: () => void;
}): ReactElement {
  const { booking, ...initial } = plan;
  const { id, can, kind, user, assessment, customer, heldFor } = booking;
  const subject = heldFor ?? (assessment && { ...assessment, resource: 'assessments' });
  const tell = useBookingNotice();
  const remove = useDeleteRecord('bookings');
  const submit = async ({ on, ...place }: typeof initial): Promise<void> =>
    tell(await carryOut({ ...place, on: on ?? undefined, booking }));
  return (
    <Dialog open onClose={onClose} scroll="body">
      <DialogTitle>{`${KIND_LABELS[kind]}: ${customer?.name ?? user.name}`}</DialogTitle>
      <ServerForm {...{ initial, submit }} onDone={onClose}>
        {(problem) => (
          <>
            <DialogContent sx={{ py: 0 }}>
              <Typography color="textSecondary" sx={{ mb: 2.5 }}>
                {user.name}, {datesOf(booking)}.{' '}
                {subject && (
                  <Link component={RouterLink} to={`/app/${subject.resource}/${subject.id}`} underline="always">
                    {t('Open {subject}', { subject: subject.name })}
                  </Link>
                )}
              </Typography>
              <Stack spacing={1}>
                {can.includes('move') && <PlaceInputs engineers={engineers} bookingId={id} />}
                {can.includes('split') && <SplitInput dropped={plan.on} />}
                {problem}
              </Stack>
            </DialogContent>
            <DialogActions sx={{ px: 3, py: 2 }}>
              {can.includes('delete') && (
                <FormDialog
                  label={t('Delete')}
                  isFinal
                  button={{ variant: 'text', color: 'error' }}
                  title={t('Delete this booking?')}
                  isDestructive
                  submit={() => remove(id).then(onClose)}
                  done={t('Booking deleted.')}
                />
              )}
              <Button color="inherit" onClick={onClose}>
                {t('Close')}
              </Button>
              {can.includes('move') && <SubmitButton label={t('Save booking')} />}
            </DialogActions>
          </>
        )}
      </ServerForm>
    </Dialog>
  );
}

import EarlierIcon from '@mui/icons-material/ChevronLeftOutlined';
import LaterIcon from '@mui/icons-material/ChevronRightOutlined';
import { Alert, Button, IconButton, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { addDays, formatDateRange, mondayOf } from '@contract/dates';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { useAll, useRead } from '../../../dataProvider/hooks';
import { useActsAs, useSession } from '../../../state/session';
import { useAction } from '../../../ui/ActionButton';
import { EmptyState } from '../../../ui/EmptyState';
import { RelatedList } from '../../../ui/lists/RelatedList';
import { PageHeader } from '../../../ui/PageHeader';
import { Section } from '../../../ui/Section';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { WorkTable } from '../WorkTable';
import { BookingDialog, NewBookingButton, useBookingNotice } from './BookingForms';
import { FeedButton } from './FeedButton';
import { DAYS_SHOWN, Grid } from './Grid';
import { carryOut, planOf, warningsFor, type Plan } from './plans';

export default function Calendar(): ReactElement {
  const { today } = useSession().firm;
  const isManager = useActsAs()('manager');
  const [query, setQuery] = useSearchParams();
  const wanted = query.get('from') ?? '';
  const first = mondayOf(/^\d{4}-\d\d-\d\d$/.test(wanted) && Date.parse(wanted) ? wanted : today);
  const last = addDays(first, DAYS_SHOWN - 1);
  const people = useRead('GET /availability', { query: { startsOn: first, endsOn: last } });
  const bookings = useAll('bookings', { from: first, to: last });
  const engineers = people.data?.engineers;
  const error = people.error ?? bookings.error;
  const [opened, setOpened] = useState<Plan>();
  const { run } = useAction();
  const tell = useBookingNotice();

  /** A drop that would clash opens the form with its warnings, and saves nothing yet. */
  async function drop(plan: Plan): Promise<void> {
    const { booking, userId, startsOn } = plan;
    if (userId === booking.userId && startsOn === booking.startsOn && !plan.on) return;
    const found = await dataProvider.call('GET /availability', {
      query: { startsOn, endsOn: plan.endsOn, bookingId: booking.id, isHalfDay: booking.isHalfDay },
    });
    if (warningsFor(userId, found).length > 0 || (plan.on && startsOn < plan.on)) setOpened(plan);
    else tell(await carryOut(plan));
  }

  const paging = (
    <div>
      <IconButton aria-label={t('A week earlier')} onClick={() => setQuery({ from: addDays(first, -7) })}>
        <EarlierIcon />
      </IconButton>
      <Button onClick={() => setQuery({})}>{t('Today')}</Button>
      <IconButton aria-label={t('A week later')} onClick={() => setQuery({ from: addDays(first, 7) })}>
        <LaterIcon />
      </IconButton>
    </div>
  );
  return (
    <>
      <PageHeader
        title={t('Calendar')}
        actions={
          <>
            {isManager && (
              <Button component={Link} to="/app/workflows/capacity" variant="outlined">
                {t('Capacity')}
              </Button>
            )}
            <FeedButton />
            <NewBookingButton engineers={engineers ?? []} />
          </>
        }
      />
      <Section title={formatDateRange(first, last)} actions={paging} flush>
        {error && <Alert severity="error">{error.message}</Alert>}
        {!engineers && !error && <RowsSkeleton />}
        {engineers?.length === 0 && (
          <EmptyState
            title={t('No engineers yet')}
            text={t('Invite staff with the Engineer role, and each gets a line here.')}
          />
        )}
        {engineers && engineers.length > 0 && (
          <Grid
            {...{ first, engineers }}
            bookings={bookings.data ?? []}
            onOpen={(booking) => setOpened(planOf(booking))}
            onDrop={(plan) => run(() => drop(plan))}
          />
        )}
      </Section>
      {isManager && (
        <>
          <Typography color="textSecondary" sx={{ mt: 2, mb: 3 }}>
            {t(
              'Drag a booking to move it. Hold Shift to split it at the day that you picked it up by. Open it to do either by form.',
            )}
          </Typography>
          <RelatedList
            title={t('Waiting to be scheduled')}
            resource="assessments"
            filter={{ stage: 'unscheduled' }}
            sort={{ field: 'number', order: 'ASC' }}
            perPage={10}
          >
            <WorkTable tab="unscheduled" />
          </RelatedList>
        </>
      )}
      {opened && <BookingDialog plan={opened} engineers={engineers ?? []} onClose={() => setOpened(undefined)} />}
    </>
  );
}

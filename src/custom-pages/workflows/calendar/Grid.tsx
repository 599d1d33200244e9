import HolidayIcon from '@mui/icons-material/FlagOutlined';
import ClashIcon from '@mui/icons-material/WarningAmberOutlined';
import { alpha, Box, ButtonBase, Typography } from '@mui/material';
import { useRef, useState, type DragEvent, type ReactElement } from 'react';
import { addDays, daysBetween, formatDateRange, isWeekend, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Booking } from '@contract/schemas/bookings';
import type { Reference } from '@contract/schemas/common';
import { useRead } from '../../../dataProvider/hooks';
import { useSession } from '../../../state/session';
import { datesOf } from '../../../ui/format';
import { KIND_LABELS, planOfDrop, type Plan } from './plans';

export const DAYS_SHOWN = 28;
const LINE = { display: 'grid', gridTemplateColumns: { xs: '96px 1fr', sm: '160px 1fr' } };
const DAYS = { display: 'grid', gridTemplateColumns: `repeat(${DAYS_SHOWN}, minmax(0, 1fr))` };
const STICKY = { position: 'sticky', left: 0, zIndex: 2, bgcolor: 'background.paper', px: { xs: 1, sm: 2 }, py: 1.25 };
const TONES = {
  testing: 'primary',
  reporting: 'info',
  retest: 'warning',
  leave: undefined,
  training: undefined,
  tentative: 'primary',
} as const;

function Heading({ days }: { days: CalendarDate[] }): ReactElement {
  const { today } = useSession().firm;
  const todayMark = { bgcolor: 'primary.main', color: 'primary.contrastText', borderRadius: 1 };
  return (
    <Box sx={LINE}>
      <Box sx={STICKY} />
      <Box sx={{ ...DAYS, typography: 'caption', pb: 0.5 }}>
        {days
          .filter((_day, index) => index % 7 === 0)
          .map((monday) => (
            <Box key={monday} sx={{ gridColumn: 'span 7', p: 1, fontWeight: 600 }}>
              {formatDateRange(monday, addDays(monday, 6))}
            </Box>
          ))}
        {days.map((day, index) => (
          <Box
            key={day}
            aria-current={day === today ? 'date' : undefined}
            sx={{ textAlign: 'center', py: 0.25, color: 'text.secondary', ...(day === today && todayMark) }}
          >
            {'MTWTFSS'[index % 7]}
            <br />
            {Number(day.slice(8))}
          </Box>
        ))}
      </Box>
    </Box>
  );
}

interface BarProps {
  booking: Booking;
  first: CalendarDate;
  onOpen: () => void;
  onDragStart: (event: DragEvent) => void;
}

function Bar({ booking, first, onOpen, onDragStart }: BarProps): ReactElement {
  const { kind, customer, assessment, clashes, startsOn, endsOn, can, isHalfDay } = booking;
  const subject = assessment ?? booking.heldFor;
  const label = [
    KIND_LABELS[kind],
    customer?.name,
    subject?.name,
    datesOf(booking),
    isHalfDay && t('half days'),
    clashes && 'double-booked',
  ]
    .filter(Boolean)
    .join(', ');
  const tone = clashes ? 'error' : TONES[kind];
  const gridColumn = `${Math.max(0, daysBetween(first, startsOn)) + 1} / ${Math.min(DAYS_SHOWN, daysBetween(first, endsOn) + 1) + 1}`;
  return (
    <ButtonBase
      component="div"
      focusRipple
      title={label}
      aria-label={label}
      draggable={can.includes('move')}
      {...{ onDragStart }}
      onClick={onOpen}
      sx={({ palette }) => {
        const ink = tone ? palette[tone].main : palette.text.secondary;
        const tint = `linear-gradient(${alpha(ink, 0.14)} 0 0), ${palette.background.paper}`;
        return {
          gridColumn,
          display: 'block',
          mx: '1px',
          px: 0.75,
          py: 0.5,
          borderRadius: 0.75,
          borderLeft: `3px solid ${ink}`,
          background: tint,
          ...(kind === 'tentative' && { border: `1px dashed ${ink}`, background: palette.background.paper }),
        };
      }}
    >
      <Typography variant="caption" component="div" noWrap sx={{ fontWeight: 600 }}>
        {clashes && <ClashIcon color="error" sx={{ fontSize: 14, mr: 0.5, verticalAlign: -2 }} />}
        {isHalfDay && '½ '}
        {customer?.name ?? KIND_LABELS[kind]}
      </Typography>
      <Typography variant="caption" component="div" noWrap>
        {subject ? `${KIND_LABELS[kind]} · ${subject.name}` : datesOf(booking)}
      </Typography>
    </ButtonBase>
  );
}

interface GridProps {
  /** A Monday. */
  first: CalendarDate;
  engineers: Reference[];
  bookings: Booking[];
  onOpen: (booking: Booking) => void;
  onDrop: (plan: Plan) => void;
}

export function Grid({ first, engineers, bookings, onOpen, onDrop }: GridProps): ReactElement {
  const days = Array.from({ length: DAYS_SHOWN }, (_, index) => addDays(first, index));
  const workdays = useRead('GET /workdays', { query: { from: first } }).data?.people;
  const held = useRef<{ booking: Booking; from: CalendarDate }>(undefined);
  const [target, setTarget] = useState<Plan>();

  function dayUnder({ clientX }: DragEvent, lane: Element | null): CalendarDate {
    const { left = 0, width = 1 } = lane?.getBoundingClientRect() ?? {};
    return addDays(first, Math.floor(((clientX - left) / width) * DAYS_SHOWN));
  }
  function planAt(event: DragEvent, userId: string): Plan | undefined {
    if (!held.current) return undefined;
    event.preventDefault();
    return planOfDrop(
      held.current.booking,
      held.current.from,
      dayUnder(event, event.currentTarget),
      userId,
      event.shiftKey,
    );
  }
  function letGo(): void {
    held.current = undefined;
    setTarget(undefined);
  }

  return (
    <Box role="group" aria-label={t('Bookings by engineer')} tabIndex={0} sx={{ overflowX: 'auto' }} onDragEnd={letGo}>
      <Box sx={{ minWidth: 960 }}>
        <Heading days={days} />
        {engineers.map(({ id, name }) => {
          const own = bookings.filter(({ userId }) => userId === id);
          const { freeDays, daysOff } = workdays?.find((person) => person.id === id) ?? {};
          const offOn = (day: CalendarDate) => daysOff?.find(({ on }) => on === day);
          const covers = (day: CalendarDate) => (place: Pick<Booking, 'startsOn' | 'endsOn'>) =>
            place.startsOn <= day && day <= place.endsOn;
          const shadeOf = (day: CalendarDate): string | undefined =>
            target?.userId === id && covers(day)(target)
              ? 'action.focus'
              : (daysOff ? offOn(day) : isWeekend(day))
                ? 'background.default'
                : undefined;
          return (
            <Box key={id} role="group" aria-label={name} sx={{ ...LINE, borderTop: 1, borderColor: 'divider' }}>
              <Box sx={STICKY}>
                <Typography sx={{ fontWeight: 600, overflowWrap: 'anywhere' }}>{name}</Typography>
                <Typography variant="caption" color="textSecondary">
                  {freeDays !== undefined &&
                    t('{count, plural, one {# free day} other {# free days}}', { count: freeDays })}
                </Typography>
              </Box>
              <Box
                sx={{
                  ...DAYS,
                  position: 'relative',
                  gridAutoFlow: 'dense',
                  alignContent: 'center',
                  rowGap: 0.5,
                  py: 1.75,
                }}
                onDragOver={(event) => setTarget(planAt(event, id))}
                onDrop={(event) => {
                  const plan = planAt(event, id);
                  letGo();
                  if (plan) onDrop(plan);
                }}
              >
                <Box sx={{ ...DAYS, position: 'absolute', inset: 0 }}>
                  {days.map((day, index) => (
                    <Box
                      key={day}
                      title={offOn(day)?.holiday}
                      sx={{
                        bgcolor: shadeOf(day),
                        borderLeft: index % 7 === 0 ? 1 : 0,
                        borderColor: 'divider',
                        textAlign: 'center',
                        lineHeight: 1,
                      }}
                    >
                      {offOn(day)?.holiday && (
                        <HolidayIcon titleAccess={offOn(day)?.holiday} sx={{ fontSize: 12, color: 'text.secondary' }} />
                      )}
                    </Box>
                  ))}
                </Box>
                {own.map((booking) => (
                  <Bar
                    key={booking.id}
                    {...{ booking, first }}
                    onOpen={() => onOpen(booking)}
                    onDragStart={(event) => {
                      event.dataTransfer.setData('text/plain', booking.id);
                      held.current = { booking, from: dayUnder(event, event.currentTarget.parentElement) };
                    }}
                  />
                ))}
              </Box>
            </Box>
          );
        })}
      </Box>
    </Box>
  );
}

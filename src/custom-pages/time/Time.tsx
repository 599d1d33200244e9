import EarlierIcon from '@mui/icons-material/ChevronLeftOutlined';
import LaterIcon from '@mui/icons-material/ChevronRightOutlined';
import { Alert, IconButton, Link, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { addDays, formatDate, formatDateRange, mondayOf } from '@contract/dates';
import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { EmptyState } from '../../ui/EmptyState';
import { Identity } from '../../ui/Identity';
import { PageHeader } from '../../ui/PageHeader';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { RowsSkeleton } from '../../ui/Skeletons';
import { StatusChip } from '../../ui/StatusChip';
import { Sheet } from './Sheet';

const addressOf = (weekOf: string, userId?: string): string =>
  `/app/time?weekOf=${weekOf}${userId ? `&userId=${userId}` : ''}`;

function OneWeek({ weekOf, userId }: { weekOf: string; userId: string }): ReactElement {
  const { data, error } = useRead('GET /timesheet', { query: { weekOf, userId } });
  const isOwn = useSession().user.id === userId;
  if (!data) return error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />;
  const { timesheet } = data;
  const others = timesheet.openWeeks.filter((week) => week !== weekOf);
  return (
    <>
      {others.length > 0 && (
        <Alert severity="info">
          {t('Still to confirm:')}
          {others.map((week) => (
            <Link
              key={week}
              component={RouterLink}
              to={addressOf(week, userId)}
              underline="always"
              sx={{ display: 'block', py: 0.25 }}
            >
              {t('The week of {week}', { week: formatDate(week) })}
            </Link>
          ))}
        </Alert>
      )}
      <Section title={isOwn ? t('Your hours') : t('{user}’s hours', { user: timesheet.user.name })}>
        <Sheet key={userId + weekOf} sheet={timesheet} />
      </Section>
    </>
  );
}

function TeamWeek({ weekOf }: { weekOf: string }): ReactElement {
  const { data, error } = useRead('GET /timesheets', { query: { weekOf } });
  return (
    <Section title={t('The team')} flush>
      {error && <Alert severity="error">{error.message}</Alert>}
      {data?.people.length === 0 && (
        <EmptyState title={t('No engineers yet')} text={t('Each engineer’s week shows here.')} />
      )}
      {data?.people.map(({ id, name, hours, isOpen }) => (
        <Row key={id} actions={isOpen && <StatusChip label={t('Not confirmed')} tone="warning" />}>
          <Identity
            name={name}
            to={addressOf(weekOf, id)}
            details={[t('{count, plural, one {# hour} other {# hours}}', { count: hours })]}
          />
        </Row>
      ))}
    </Section>
  );
}

export default function Time(): ReactElement {
  const { user, firm } = useSession();
  const [query] = useSearchParams();
  const wanted = query.get('weekOf') ?? '';
  const weekOf = mondayOf(/^\d{4}-\d\d-\d\d$/.test(wanted) && Date.parse(wanted) ? wanted : firm.today);
  const userId = query.get('userId') ?? (holdsRole(user, 'engineer') ? user.id : undefined);
  return (
    <Stack spacing={2} sx={{ maxWidth: 720, '& > :first-of-type': { mb: 1 } }}>
      <PageHeader
        title={t('Time')}
        summary={
          <>
            <IconButton
              aria-label={t('A week earlier')}
              component={RouterLink}
              to={addressOf(addDays(weekOf, -7), userId)}
              edge="start"
            >
              <EarlierIcon />
            </IconButton>
            {formatDateRange(weekOf, addDays(weekOf, 6))}
            <IconButton
              aria-label={t('A week later')}
              component={RouterLink}
              to={addressOf(addDays(weekOf, 7), userId)}
            >
              <LaterIcon />
            </IconButton>
          </>
        }
      />
      {userId && <OneWeek {...{ weekOf, userId }} />}
      {useActsAs()('manager') && <TeamWeek weekOf={weekOf} />}
    </Stack>
  );
}

import {
  Alert,
  alpha,
  Box,
  Button,
  Link,
  MenuItem,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  Typography,
} from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import { language, t } from '@contract/i18n';
import { sumOf } from '@contract/money';
import { formatNumber } from '@contract/numbers';
import type { Capacity as Figures, Supply } from '@contract/schemas/capacity';
import { useAll, useRead } from '../../../dataProvider/hooks';
import { EmptyState } from '../../../ui/EmptyState';
import { Identity } from '../../../ui/Identity';
import { PageHeader } from '../../../ui/PageHeader';
import { Row } from '../../../ui/Rows';
import { Section } from '../../../ui/Section';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { EditPattern } from './EditPattern';

const STICKY = {
  position: 'sticky',
  left: 0,
  bgcolor: 'background.paper',
  width: { xs: 104, sm: 190 },
  minWidth: 104,
  zIndex: 1,
};
const WAITING_AT_FIRST = 12;

const weekLabel = (monday: string): string =>
  new Date(monday).toLocaleDateString(language(), { month: 'short', day: 'numeric', timeZone: 'UTC' });

function WeekTable({
  label,
  weeks,
  children,
}: {
  label: string;
  weeks: Figures['weeks'];
  children: ReactNode;
}): ReactElement {
  return (
    <Box role="group" aria-label={label} tabIndex={0} sx={{ overflowX: 'auto' }}>
      <Table
        size="small"
        sx={{
          minWidth: 900,
          tableLayout: 'fixed',
          '& td, & th': { px: 1, py: 1 },
          '& th:first-of-type': { pl: 2 },
          '& tbody tr:last-child > *': { border: 0 },
        }}
      >
        <TableHead>
          <TableRow>
            <TableCell sx={STICKY}>{t('Week of')}</TableCell>
            {weeks.map(({ startsOn }) => (
              <TableCell key={startsOn} align="center" sx={{ whiteSpace: 'nowrap' }}>
                {weekLabel(startsOn)}
              </TableCell>
            ))}
            <TableCell align="center">{t('Total')}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>{children}</TableBody>
      </Table>
    </Box>
  );
}

function TeamRow({
  label,
  days,
  isBalance = false,
}: {
  label: string;
  days: number[];
  isBalance?: boolean;
}): ReactElement {
  return (
    <TableRow sx={isBalance ? { '& > *': { fontWeight: 650 } } : undefined}>
      <TableCell component="th" scope="row" sx={STICKY}>
        {label}
      </TableCell>
      {[...days, sumOf(days)].map((value, week) => (
        <TableCell
          key={week}
          align="center"
          sx={{ color: value < 0 ? 'error.main' : value === 0 ? 'text.secondary' : undefined }}
        >
          {formatNumber(value)}
        </TableCell>
      ))}
    </TableRow>
  );
}

function FreeCell({
  supply: { available, booked, tentative, free },
  monday,
}: {
  supply: Supply;
  monday: string;
}): ReactElement {
  const words = tentative
    ? t('{free} free of {available}, {booked} booked, {tentative} held tentatively', {
        free,
        available,
        booked,
        tentative,
      })
    : t('{free} free of {available}, {booked} booked', { free, available, booked });
  return (
    <TableCell
      align="center"
      title={words}
      sx={({ palette }) => ({ bgcolor: alpha(palette.primary.main, 0.04 * Math.min(free, 5)) })}
    >
      <Link
        component={RouterLink}
        to={`/app/workflows/calendar?from=${monday}`}
        color="inherit"
        aria-label={words}
        sx={{ display: 'block' }}
      >
        {available === 0 ? t('Away') : free}
        {tentative > 0 && ` (${tentative})`}
      </Link>
    </TableCell>
  );
}

function Waiting({ waiting }: Pick<Figures, 'waiting'>): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Section
      title={t('Work without dates')}
      flush
      actions={
        !showsAll &&
        waiting.length > WAITING_AT_FIRST && (
          <Button size="small" onClick={() => setShowsAll(true)}>
            {t('Show all {count}', { count: waiting.length })}
          </Button>
        )
      }
    >
      {waiting.length === 0 && (
        <EmptyState title={t('Nothing waits')} text={t('All that is sold or quoted for these weeks has its dates.')} />
      )}
      {waiting
        .slice(0, showsAll ? undefined : WAITING_AT_FIRST)
        .map(({ resource, id, name, customerName, days, expectedOn }, index) => (
          <Row key={index} actions={t('{count, plural, one {# day} other {# days}}', { count: days })}>
            <Identity
              name={`${customerName}: ${name}`}
              to={`/app/${resource}/${id}`}
              details={[
                resource === 'quotes' ? t('Quoted') : t('Sold'),
                t('expected {expectedOn}', { expectedOn: formatDate(expectedOn) }),
              ]}
            />
          </Row>
        ))}
    </Section>
  );
}

function CapacityView({ weeks, people, waiting }: Figures): ReactElement {
  return (
    <Stack spacing={3}>
      <Section title={t('The team, in days')} flush>
        <WeekTable label={t('The team by week')} weeks={weeks}>
          <TeamRow label={t('Available')} days={weeks.map(({ available }) => available)} />
          <TeamRow label={t('Booked')} days={weeks.map(({ booked }) => booked)} />
          <TeamRow label={t('Free')} days={weeks.map(({ free }) => free)} isBalance />
          <TeamRow label={t('Sold, without dates')} days={weeks.map(({ sold }) => sold)} />
          <TeamRow label={t('Left after what is sold')} days={weeks.map(({ free, sold }) => free - sold)} isBalance />
          <TeamRow label={t('Quoted')} days={weeks.map(({ quoted }) => quoted)} />
          <TeamRow
            label={t('Left if all is won')}
            days={weeks.map(({ free, sold, quoted }) => free - sold - quoted)}
            isBalance
          />
        </WeekTable>
      </Section>
      {people.length > 0 && (
        <Section title={t('Free days')} flush>
          <WeekTable label={t('Each engineer by week')} weeks={weeks}>
            {people.map((person) => (
              <TableRow key={person.id}>
                <TableCell component="th" scope="row" sx={STICKY}>
                  <EditPattern person={person} />
                </TableCell>
                {person.weeks.map((supply, week) => (
                  <FreeCell key={week} supply={supply} monday={weeks[week]?.startsOn ?? ''} />
                ))}
                <TableCell align="center" sx={{ fontWeight: 650 }}>
                  {sumOf(person.weeks.map(({ free }) => free))}
                </TableCell>
              </TableRow>
            ))}
          </WeekTable>
          <Typography color="textSecondary" sx={{ px: 2, py: 1.5, borderTop: 1, borderColor: 'divider' }}>
            {t(
              'Days in parentheses are held tentatively. A name opens that engineer’s holidays, working week and skills.',
            )}
          </Typography>
        </Section>
      )}
      <Waiting waiting={waiting} />
    </Stack>
  );
}

export default function Capacity(): ReactElement {
  const [query, setQuery] = useSearchParams();
  const serviceId = query.get('serviceId') ?? undefined;
  const { data: services } = useAll('services');
  const { data, error } = useRead('GET /capacity', { query: { serviceId } });
  return (
    <>
      <PageHeader
        title={t('Capacity')}
        summary={t('Thirteen weeks from today, after holidays, leave and training.')}
        actions={
          services && (
            <TextField
              select
              label={t('Service')}
              value={serviceId ?? 'all'}
              onChange={({ target: { value } }) => setQuery(value === 'all' ? {} : { serviceId: value })}
              sx={{ width: 260 }}
            >
              <MenuItem value="all">{t('All services')}</MenuItem>
              {services.map(({ id, name }) => (
                <MenuItem key={id} value={id}>
                  {name}
                </MenuItem>
              ))}
            </TextField>
          )
        }
      />
      {data ? (
        <CapacityView {...data.capacity} />
      ) : error ? (
        <Alert severity="error">{error.message}</Alert>
      ) : (
        <RowsSkeleton />
      )}
    </>
  );
}

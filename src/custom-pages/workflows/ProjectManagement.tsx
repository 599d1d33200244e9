import { Box, Button, Tab, Tabs } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, useListContext, type SortPayload } from 'react-admin';
import { Link, useParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Quote } from '@contract/schemas/quotes';
import { valueLabel } from '@contract/words/values';
import { BOARD_TABS, QUOTED_STATUSES, STAGES_OF_TAB, type BoardTab } from '@contract/work-board';
import { useAll, useRead } from '../../dataProvider/hooks';
import { NewProject } from '../../resources/projects/AddWork';
import { QuoteStatus } from '../../resources/quotes/QuoteTable';
import { useActsAs } from '../../state/session';
import { dateOrBlank } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { NotFound } from '../../ui/NotFound';
import { StepLink, WorkTable } from './WorkTable';

const SORTS: Partial<Record<BoardTab, SortPayload>> = {
  quoted: { field: 'validUntil', order: 'ASC' },
  unscheduled: { field: 'number', order: 'ASC' },
  closed: { field: 'startsOn', order: 'DESC' },
};

function BoardTabs({ current }: { current: BoardTab }): ReactElement {
  const filter = useListContext().filterValues as { q?: string };
  const counts = useRead('GET /workflows/projectmanagement', { query: filter }).data?.counts;
  // Of the filters, quotes share only the search.
  const linkTo = (tab: BoardTab): string => {
    const kept = JSON.stringify(tab === 'quoted' ? { q: filter.q } : filter);
    return `/app/workflows/projectmanagement/${tab}${kept === '{}' ? '' : `?filter=${encodeURIComponent(kept)}`}`;
  };
  return (
    <Tabs value={current} sx={{ px: { sm: 1 }, borderBottom: 1, borderColor: 'divider' }}>
      {BOARD_TABS.map((tab) => (
        <Tab
          key={tab}
          value={tab}
          component={Link}
          to={linkTo(tab)}
          label={
            <span>
              {valueLabel(tab)}{' '}
              <Box component="span" sx={{ fontWeight: 400 }}>
                {counts?.[tab].all}
              </Box>
              {Boolean(counts?.[tab].late) && (
                <Box component="span" sx={{ typography: 'caption', color: 'error.main', ml: 0.5 }}>
                  {' '}
                  {t('{late} late', { late: counts?.[tab].late })}
                </Box>
              )}
            </span>
          }
        />
      ))}
    </Tabs>
  );
}

const QuoteColumn = DataTable.Col<Quote>;
const quotePath = ({ id }: Quote): string => `/app/quotes/${id}`;

function QuotedTable(): ReactElement {
  const stepOf = ({ can }: Quote): string =>
    can.includes('convert') ? t('Convert') : can.includes('accept') ? t('Record the answer') : t('Open::verb');
  return (
    <RecordTable
      linkTo={quotePath}
      empty={{
        title: t('No open quotes'),
        text: t('Quotes that are sent or accepted appear here, as work that may be coming.'),
      }}
    >
      <QuoteColumn
        source="customer"
        label={t('Quote')}
        render={(quote) => (
          <Identity name={quote.services} to={quotePath(quote)} details={[quote.customer.name, quote.name]} />
        )}
      />
      <QuoteColumn
        source="validUntil"
        label={t('Valid until')}
        sx={fromTablet}
        render={({ validUntil }) => dateOrBlank(validUntil)}
      />
      <QuoteColumn
        source="status"
        label={t('Status')}
        sx={fromTablet}
        render={({ status }) => <QuoteStatus state={status} />}
      />
      <QuoteColumn
        label={t('Next step')}
        align="right"
        render={(quote) => <StepLink to={quotePath(quote)}>{stepOf(quote)}</StepLink>}
      />
    </RecordTable>
  );
}

function WorkFilters(): ReactElement {
  const engineers = useAll('users', { roles: 'engineer', status: 'active' }).data ?? [];
  return (
    <>
      <ChoiceFilter label={t('Timing')} source="late" choices={[{ id: 'true', name: t('Late') }]} />
      <ChoiceFilter label={t('Holds')} source="onHold" choices={[{ id: 'true', name: t('On hold') }]} />
      <ChoiceFilter label={t('Engineer')} source="engineerId" choices={engineers} />
    </>
  );
}

export default function ProjectManagement(): ReactElement {
  const isManager = useActsAs()('manager');
  const wanted = useParams().tab;
  const tab = BOARD_TABS.find((each) => each === wanted);
  if (!tab) return <NotFound />;
  const list =
    tab === 'quoted'
      ? { resource: 'quotes', filter: { status: QUOTED_STATUSES } }
      : { resource: 'assessments', filter: { stage: STAGES_OF_TAB[tab] } };
  return (
    <ListPage
      key={tab}
      title={t('Project management')}
      noun={tab === 'quoted' ? 'quote' : 'assessment'}
      actions={
        <>
          <Button component={Link} to="/app/workflows/capacity" variant="outlined">
            {t('Capacity')}
          </Button>
          {isManager && <NewProject />}
        </>
      }
      list={{ ...list, sort: SORTS[tab] ?? { field: 'startsOn', order: 'ASC' } }}
      filters={isManager && tab !== 'quoted' ? <WorkFilters /> : <></>}
    >
      <BoardTabs current={tab} />
      {tab === 'quoted' ? <QuotedTable /> : <WorkTable tab={tab} />}
    </ListPage>
  );
}

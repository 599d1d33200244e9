import { nameOfControl } from '@contract/controls';
import { Alert, Button } from '@mui/material';
import { lazy, type ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { t } from '@contract/i18n';
import { DUE_SOON_DAYS, FINDING_STATUS_LABELS, FIXERS, WRITING_STATE_LABELS } from '@contract/lifecycles/findings';
import { SEVERITY_LABELS } from '@contract/severity';
import { useAll, useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { choicesFrom, choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { RecordFilter } from '../../ui/lists/RecordFilter';
import { FindingTable } from './FindingTable';
import { OwnFieldFilters } from './OwnFieldFilters';

const SelectedFindings = lazy(() => import('./SelectedFindings'));

function Filters(): ReactElement {
  const { user } = useSession();
  const isFixer = useActsAs()(...FIXERS);
  const { data: projects = [] } = useAll('projects', {}, { enabled: user.accountType === 'customer' });
  const controls = useRead('GET /findings/controls').data?.controls ?? [];
  const categories = useRead('GET /findings/categories').data?.categories;
  return (
    <>
      <ChoiceFilter label={t('Severity')} source="severity" choices={choicesOf(SEVERITY_LABELS)} />
      <ChoiceFilter label={t('Status')} source="status" choices={choicesOf(FINDING_STATUS_LABELS)} />
      <ChoiceFilter
        label={t('Deadline')}
        source="deadline"
        choices={choicesOf({
          overdue: t('Overdue'),
          soon: t('Due within {days} days', { days: DUE_SOON_DAYS }),
          asked: t('More time asked for'),
        })}
      />
      {isFixer && (
        <ChoiceFilter
          label={t('Assignee')}
          source="assigneeId"
          choices={[{ id: user.id, name: t('Assigned to me') }]}
        />
      )}
      {user.accountType === 'staff' && (
        <ChoiceFilter label={t('Writing')} source="writing" choices={choicesOf(WRITING_STATE_LABELS)} />
      )}
      {projects.length > 1 && <ChoiceFilter label={t('Project')} source="projectId" choices={projects} />}
      {isFixer && user.accountType === 'staff' && (
        <RecordFilter label={t('Project')} source="projectId" resource="projects" />
      )}
      <ChoiceFilter label={t('Category')} source="category" choices={choicesFrom(categories)} />
      {controls.length > 0 && (
        <ChoiceFilter
          label={t('Control')}
          source="control"
          choices={controls.map((id) => ({ id, name: nameOfControl(id) }))}
        />
      )}
      <OwnFieldFilters />
    </>
  );
}

function FigureNotice(): ReactElement | false {
  const { filterValues, setFilters } = useListContext();
  const showAll = (
    <Button color="inherit" size="small" onClick={() => setFilters({})} sx={{ whiteSpace: 'nowrap' }}>
      {t('Show all')}
    </Button>
  );
  return (
    'figure' in filterValues && (
      <Alert severity="info" action={showAll} sx={{ m: 1.5 }}>
        {t('These are the findings behind a figure in a chart. Each is shown as it is today.')}
      </Alert>
    )
  );
}

export default function FindingList(): ReactElement {
  const isFixer = useActsAs()(...FIXERS);
  return (
    <ListPage
      title={t('Findings')}
      noun="finding"
      filters={<Filters />}
      bulkActions={isFixer ? SelectedFindings : undefined}
    >
      <FigureNotice />
      <FindingTable />
    </ListPage>
  );
}

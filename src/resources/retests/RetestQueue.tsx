import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import type { Retest } from '@contract/schemas/remediation';
import { SeverityChip } from '../../shared/Severity';
import { useSession } from '../../state/session';
import { Identity } from '../../ui/Identity';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { Deadline } from '../findings/FindingTable';

const Column = DataTable.Col<Retest>;
const linkTo = ({ findingId }: Retest): string => `/app/findings/${findingId}`;

export const WAITING = { status: 'waiting' };

export function RetestTable(): ReactElement {
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{ title: t('No retest is waiting'), text: t('A retest is requested on its finding’s page.') }}
    >
      <Column
        source="finding"
        label={t('Finding')}
        render={(retest) => (
          <Identity
            name={retest.finding.name}
            to={linkTo(retest)}
            details={[retest.customer.name, retest.project.name]}
          />
        )}
      />
      <Column
        source="severity"
        label={t('Severity')}
        sortByOrder="DESC"
        sx={fromTablet}
        render={({ severity }) => <SeverityChip severity={severity} />}
      />
      <Column
        source="engineer"
        label={t('Engineer')}
        sx={fromDesktop}
        render={({ engineer }) => engineer?.name ?? t('Nobody yet')}
      />
      <Column source="dueOn" label={t('Due')} render={(retest) => <Deadline of={retest} />} />
    </RecordTable>
  );
}

export default function RetestQueue(): ReactElement {
  const { user } = useSession();
  return (
    <ListPage
      title={t('Retests')}
      noun="waiting retest"
      list={{ filter: WAITING }}
      filters={
        <>
          <ChoiceFilter label={t('Due')} source="overdue" choices={[{ id: 'true', name: t('Overdue') }]} />
          <ChoiceFilter
            label={t('Engineer')}
            source="engineerId"
            choices={[{ id: user.id, name: t('Assigned to me') }]}
          />
        </>
      }
    >
      <RetestTable />
    </ListPage>
  );
}

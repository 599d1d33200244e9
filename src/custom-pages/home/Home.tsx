import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import { Alert, Skeleton, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import type { Dashboard } from '@contract/schemas/insights';
import { messageOf } from '../../dataProvider/failure';
import { useRead } from '../../dataProvider/hooks';
import { AskForTest } from '../../resources/requests/RequestTable';
import { useActsAs, useSession } from '../../state/session';
import { PageHeader } from '../../ui/PageHeader';
import { FirstRun } from './FirstRun';
import { OpenWeeks } from './OpenWeeks';
import { Today } from './Today';
import { Trends } from './Trends';
import { OpenQuotes, Waiting } from './Waiting';

/** Until a customer has findings, their zeros would push what waits for them off a phone's screen. */
function worthShowing(figures: Dashboard['figures']): Dashboard['figures'] {
  const counted = figures.filter(({ count }) => count > 0);
  return counted.some(({ resource }) => resource === 'findings') ? figures : counted;
}

export default function Home(): ReactElement {
  const { user, company } = useSession();
  const { data, error } = useRead('GET /app/dashboardv2');
  const dashboard = data?.dashboard;
  const isCustomer = user.accountType === 'customer';
  const isBuyer = useActsAs()('customer-admin');
  const figures = isCustomer ? worthShowing(dashboard?.figures ?? []) : (dashboard?.figures ?? []);
  // A firm with nothing yet needs its checklist, and no rows of zeros.
  const isNew = dashboard?.firstRun && dashboard.figures.every(({ count }) => count === 0);
  return (
    <>
      <PageHeader
        title={t('Hello, {user}', { user: user.name.split(' ')[0] })}
        summary={company.name}
        actions={<AskForTest />}
      />
      <Stack spacing={3}>
        {!dashboard &&
          (error ? <Alert severity="error">{messageOf(error)}</Alert> : <Skeleton variant="rounded" height={90} />)}
        {dashboard?.firstRun && <FirstRun steps={dashboard.firstRun} />}
        {dashboard && !isNew && (
          <>
            {holdsRole(user, 'engineer') && <OpenWeeks />}
            {figures.length > 0 && <Today figures={figures} />}
            {isBuyer && <OpenQuotes withinCustomer />}
            <Waiting figures={dashboard.figures} />
            <Trends dashboard={dashboard} />
          </>
        )}
      </Stack>
    </>
  );
}

import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { Link } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { REQUEST_STATUS_LABELS } from '@contract/lifecycles/requests';
import type { TestRequest } from '@contract/schemas/requests';
import { useActsAs, useSession } from '../../state/session';
import { dayOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { statusChipOf } from '../../ui/StatusChip';

export const RequestStatus = statusChipOf(REQUEST_STATUS_LABELS, {
  open: 'warning',
  quoted: 'success',
  scheduled: 'success',
  declined: 'error',
});

const Column = DataTable.Col<TestRequest>;
const linkTo = ({ id }: TestRequest): string => `/app/requests/${id}`;

export const wishedDays = ({ earliestOn, latestOn }: TestRequest): string =>
  [
    earliestOn && t('from {earliestOn}', { earliestOn: formatDate(earliestOn) }),
    latestOn && t('by {latestOn}', { latestOn: formatDate(latestOn) }),
  ]
    .filter(Boolean)
    .join(', ');

export function AskForTest(): ReactElement | null {
  const { confirmed } = useSession().user;
  return useActsAs()('customer-admin') && confirmed ? (
    <Button component={Link} to="/app/ask-for-a-test" variant="contained">
      {t('Ask for a test')}
    </Button>
  ) : null;
}

export function RequestTable({ withinCustomer = false }: { withinCustomer?: boolean }): ReactElement {
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{
        title: t('No requests yet'),
        text: t('A customer’s admin asks for a test in the portal, and a prospect by a mailed link.'),
      }}
    >
      <Column
        source="customer"
        label={t('Request')}
        render={(request) => (
          <Identity
            name={withinCustomer ? request.name : request.customer.name}
            to={linkTo(request)}
            details={[
              !withinCustomer && request.name,
              request.askedBy || request.email,
              wishedDays(request),
              request.round && t('Paid round'),
            ]}
          />
        )}
      />
      <Column source="createdAt" label={t('Created')} sx={fromTablet} render={({ createdAt }) => dayOf(createdAt)} />
      <Column source="status" label={t('Status')} render={({ status }) => <RequestStatus state={status} />} />
    </RecordTable>
  );
}

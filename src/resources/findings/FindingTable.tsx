import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import { FINDING_STATUS_LABELS, OPEN_STATUSES, WRITING_STATE_LABELS } from '@contract/lifecycles/findings';
import type { Finding } from '@contract/schemas/findings';
import { SeverityChip } from '../../shared/Severity';
import { useSession } from '../../state/session';
import type { EmptyStateProps } from '../../ui/EmptyState';
import { dateOrBlank } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { StatusChip, statusChipOf } from '../../ui/StatusChip';

export const Status = statusChipOf(FINDING_STATUS_LABELS, {
  open: 'warning',
  'retest-requested': 'info',
  fixed: 'success',
});

/** Until a finding is published, how far its writing is matters more than its status. */
export function FindingStatus({ finding: { publishedAt, writing, status } }: { finding: Finding }): ReactElement {
  return !publishedAt && writing ? <StatusChip label={WRITING_STATE_LABELS[writing]} /> : <Status state={status} />;
}

export function Deadline({ of: { dueOn, overdue } }: { of: Pick<Finding, 'dueOn' | 'overdue'> }): ReactElement {
  return (
    <Box component="span" sx={{ whiteSpace: 'nowrap' }}>
      {dateOrBlank(dueOn)}
      {overdue && (
        <Typography variant="caption" color="error" sx={{ display: 'block' }}>
          {t('Overdue')}
        </Typography>
      )}
    </Box>
  );
}

const Column = DataTable.Col<Finding>;
const linkTo = ({ id }: Finding): string => `/app/findings/${id}`;

const EMPTY_TEXTS = {
  staff: t('Write one in an assessment that is being tested, or promote a scan’s observations.'),
  customer: t('Findings appear here as soon as the testers publish them.'),
  vendor: t('You see a customer’s findings only while it chooses to share its results with you.'),
};

export function FindingTable({
  withinProject = false,
  empty,
}: {
  withinProject?: boolean;
  empty?: EmptyStateProps;
}): ReactElement {
  const { accountType } = useSession().user;
  const placeOf = ({ customer, project }: Finding): string[] =>
    withinProject ? [] : accountType === 'customer' ? [project.name] : [customer.name, project.name];
  // There may well be findings that a partner is not shown.
  const title = accountType === 'vendor' ? t('No findings to show') : t('No findings yet');
  return (
    <RecordTable linkTo={linkTo} empty={empty ?? { title, text: EMPTY_TEXTS[accountType] }}>
      <Column
        source="title"
        label={t('Finding')}
        render={(finding) => (
          <Identity
            name={finding.title}
            to={linkTo(finding)}
            details={[
              finding.reference,
              ...placeOf(finding),
              finding.assignee && t('with {assignee}', { assignee: finding.assignee.name }),
            ]}
          />
        )}
      />
      <Column
        source="severity"
        label={t('Severity')}
        sortByOrder="DESC"
        render={(finding) => (
          <>
            <SeverityChip severity={finding.severity} />
            <Box sx={{ display: { sm: 'none' }, mt: 0.5 }}>
              <FindingStatus finding={finding} />
            </Box>
          </>
        )}
      />
      <Column
        source="dueOn"
        label={t('Fix by')}
        sx={fromDesktop}
        render={(finding) => OPEN_STATUSES.includes(finding.status) && <Deadline of={finding} />}
      />
      <Column
        source="status"
        label={t('Status')}
        sx={fromTablet}
        render={(finding) => <FindingStatus finding={finding} />}
      />
    </RecordTable>
  );
}

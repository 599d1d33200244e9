import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { UNDO_DELETION_DAYS } from '@contract/constants';
import type { Holdings } from '@contract/schemas/deletions';
import { countOf, listOf } from '@contract/text';
import { leavePortal } from '../../../authProvider/session';
import { api } from '../../../dataProvider/http';
import { useSession } from '../../../state/session';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../parts';

export function WhatWillGo({ companyId }: { companyId: string }): ReactElement {
  return (
    <WithReply<{ holdings: Holdings }> path={`company/holdings?companyId=${companyId}`}>
      {({ holdings }) => (
        <Alert severity="warning" sx={{ '&&': { mb: 2 } }}>
          Its users are shut out at once. After {UNDO_DELETION_DAYS} days its details are erased for good, with{' '}
          {listOf([
            ...Object.entries(holdings)
              .filter(([noun, count]) => count > 0 || noun === 'user')
              .map(([noun, count]) => countOf(count, noun)),
            ...('project' in holdings ? ['all its quotes, subscriptions and files'] : []),
          ])}
          . Until then the testing firm can undo this.
        </Alert>
      )}
    </WithReply>
  );
}

export function DeleteOwnCompany(): ReactElement {
  const { company, user } = useSession();
  const advice =
    user.accountType === 'vendor'
      ? 'The testing firm must first move your customers to another partner.'
      : 'Download the reports that you want to keep first.';
  return (
    <Section title="Leaving the portal" flush>
      <SettingRow title={`Delete ${company.name}`} text={advice}>
        <FormDialog
          label="Delete company"
          title={`Delete ${company.name}?`}
          button={{ color: 'error' }}
          isDestructive
          submit={(values) => api.delete('company', values).then(leavePortal)}
        >
          <WhatWillGo companyId={company.id} />
          <PasswordAgain />
        </FormDialog>
      </SettingRow>
    </Section>
  );
}

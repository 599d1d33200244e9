import { Alert, Box, Button } from '@mui/material';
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

function ExportButton({ customerId, label }: { customerId: string; label: string }): ReactElement {
  return (
    <Button variant="outlined" color="inherit" href={`/api/customers/${customerId}/export`} download>
      {label}
    </Button>
  );
}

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
          {'project' in holdings && (
            <Box sx={{ pt: 1 }}>
              <ExportButton customerId={companyId} label="Export its data first" />
            </Box>
          )}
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
      : 'Export your data first, if you want to keep it.';
  return (
    <Section title="Leaving the portal" flush>
      {user.accountType === 'customer' && (
        <SettingRow title="Export your data" text="One zip file, with every record as JSON and every report and file.">
          <ExportButton customerId={company.id} label="Export" />
        </SettingRow>
      )}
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

import { Alert, Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { UNDO_DELETION_DAYS } from '@contract/constants';
import { countOf, listOf } from '@contract/text';
import { WithReply } from '../ui/settings';

export function ExportButton({ customerId, label }: { customerId: string; label: string }): ReactElement {
  return (
    <Button variant="outlined" color="inherit" href={`/api/customers/${customerId}/export`} download>
      {label}
    </Button>
  );
}

export function WhatWillGo({ companyId }: { companyId: string }): ReactElement {
  return (
    <WithReply read="GET /company/holdings" query={{ companyId }}>
      {({ holdings }) => (
        <Alert severity="warning" sx={{ '&&': { mb: 2 } }}>
          Its users are shut out at once. After {UNDO_DELETION_DAYS} days its details are erased for good, with{' '}
          {listOf([
            ...Object.entries(holdings)
              .filter(([noun, count]) => count > 0 || noun === 'user')
              .map(([noun, count]) => countOf(count, noun)),
            ...('project' in holdings ? ['all its quotes, subscriptions and files'] : []),
          ])}
          . Until then the testing firm, which is told, can undo this. It keeps the orders, their billing details and
          whatever was signed.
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

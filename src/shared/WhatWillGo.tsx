import { Alert, Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { UNDO_DELETION_DAYS } from '@contract/constants';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { countOf } from '@contract/words/nouns';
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
          {t(
            'Its users are shut out at once. After {days} days its details are erased for good, with {value}. Until then the testing firm, which is told, can undo this. It keeps the orders, their billing details and whatever was signed.',
            {
              days: UNDO_DELETION_DAYS,
              value: listOf([
                ...Object.entries(holdings)
                  .filter(([noun, count]) => count > 0 || noun === 'user')
                  .map(([noun, count]) => countOf(count, noun)),
                ...('project' in holdings ? [t('all its quotes, subscriptions and files')] : []),
              ]),
            },
          )}
          {'project' in holdings && (
            <Box sx={{ pt: 1 }}>
              <ExportButton customerId={companyId} label={t('Export its data first')} />
            </Box>
          )}
        </Alert>
      )}
    </WithReply>
  );
}

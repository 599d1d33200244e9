import { Box, Card, Link, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import { formatMoney } from '@contract/money';
import { useRead } from '../../dataProvider/hooks';

const STAGES = ['draft', 'sent', 'accepted', 'converted'] as const;

/** A partner's quotes on their way to a sale, at resale prices before tax. */
export function Pipeline({ vendorId }: { vendorId: string }): ReactElement {
  const pipeline = useRead('GET /vendors/:id/pipeline', { id: vendorId }).data?.pipeline;
  return (
    <Box
      role="group"
      aria-label={t('Pipeline')}
      sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fit, minmax(140px, 1fr))' }}
    >
      {STAGES.map((status) => {
        const sums = pipeline?.filter((stage) => stage.status === status) ?? [];
        const filter = JSON.stringify({ status: [status], sellerId: [vendorId] });
        return (
          <Card key={status} sx={{ p: 2 }}>
            <Typography variant="caption" color="textSecondary">
              {QUOTE_STATUS_LABELS[status]}
            </Typography>
            {(sums.length > 0 ? sums.map(({ resale, currency }) => formatMoney(resale, currency)) : ['–']).map(
              (amount) => (
                <Typography key={amount} variant="h2" component="p">
                  {amount}
                </Typography>
              ),
            )}
            <Link component={RouterLink} to={`/app/quotes?${new URLSearchParams({ filter })}`}>
              {pipeline
                ? t('{count, plural, one {# quote} other {# quotes}}', {
                    count: sums.reduce((all, { count }) => all + count, 0),
                  })
                : t('Quotes')}
            </Link>
          </Card>
        );
      })}
    </Box>
  );
}

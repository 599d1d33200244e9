import { Alert, Box, Card } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { LikelyDuplicate } from '@contract/schemas/merging';
import { useRead } from '../../dataProvider/hooks';
import { EmptyState } from '../../ui/EmptyState';
import { SMALL } from '../../ui/forms/FormDialog';
import { Identity } from '../../ui/Identity';
import { PageHeader } from '../../ui/PageHeader';
import { Row } from '../../ui/Rows';
import { RowsSkeleton } from '../../ui/Skeletons';
import { StatusChip } from '../../ui/StatusChip';
import { MergeCustomer } from './MergeCustomer';

const Candidate = ({ id, name, vendor, projectCount }: LikelyDuplicate['going']): ReactElement => (
  <Identity
    name={name}
    to={`/app/customers/${id}`}
    details={[vendor.name, t('{count, plural, one {# project} other {# projects}}', { count: projectCount })]}
  />
);

export default function Duplicates(): ReactElement {
  const { data, error } = useRead('GET /customers/alike');
  return (
    <>
      <PageHeader
        title={t('Likely duplicates')}
        summary={t('Customers with much the same name, or the same website or tax ID.')}
      />
      <Card>
        {!data && (error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />)}
        {data?.pairs.length === 0 && (
          <EmptyState
            title={t('No likely duplicates')}
            text={t('Any two customers can be merged from the page of the one that goes.')}
          />
        )}
        {data?.pairs.map(({ going, staying, reason }) => (
          <Row
            key={going.id + staying.id}
            actions={
              <>
                <StatusChip label={reason} />
                <MergeCustomer customer={going} into={staying} button={SMALL} />
              </>
            }
          >
            <Box sx={{ flex: 1, display: 'grid', gap: 1, gridTemplateColumns: { md: '1fr 1fr' } }}>
              <Candidate {...staying} />
              <Candidate {...going} />
            </Box>
          </Row>
        ))}
      </Card>
    </>
  );
}

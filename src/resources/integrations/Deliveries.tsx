import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, useListContext } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { DELIVERY_STATUSES, INTEGRATION_EVENT_LABELS } from '@contract/integrations';
import type { Delivery, Integration } from '@contract/schemas/integrations';
import { labelsOf } from '@contract/words/values';
import { dataProvider } from '../../dataProvider';
import { useDeleteRecord } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { QUIET } from '../../ui/Rows';
import { statusChipOf } from '../../ui/StatusChip';

const Column = DataTable.Col<Delivery>;
const Status = statusChipOf(labelsOf(DELIVERY_STATUSES), { waiting: 'info', delivered: 'success', failed: 'error' });

function What({
  delivery: { subject, findingId, event, problem, attempts, status, dueAt },
}: {
  delivery: Delivery;
}): ReactElement {
  const details = [
    INTEGRATION_EVENT_LABELS[event],
    ...(attempts > 1 ? [t('{count, plural, one {# attempt} other {# attempts}}', { count: attempts })] : []),
  ];
  return (
    <>
      <Identity name={subject} to={findingId ? `/app/findings/${findingId}` : undefined} details={details} />
      {problem && (
        <Typography
          variant="caption"
          component="p"
          color={status === 'failed' ? 'error' : 'textSecondary'}
          sx={{ mt: 0.5, overflowWrap: 'anywhere' }}
        >
          {problem} {status === 'waiting' && t('Next try: {dueAt}.', { dueAt: formatInstant(dueAt) })}
        </Typography>
      )}
    </>
  );
}

function Outcome({ delivery: { id, status, can, problem } }: { delivery: Delivery }): ReactElement {
  const remove = useDeleteRecord('deliveries');
  const retry = (): Promise<unknown> => dataProvider.call('POST /deliveries/:id/retry', { id });
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.5 }}>
      <Status state={status} />
      {can.includes('replay') && (
        <ActionButton label={t('Replay')} button={QUIET} action={retry} done={t('It will be sent again.')} />
      )}
      {can.includes('retry') && problem && <ActionButton label={t('Retry')} button={QUIET} action={retry} />}
      {can.includes('discard') && problem && (
        <FormDialog
          label={t('Discard')}
          isFinal
          button={QUIET}
          isDestructive
          text={t('This will not be delivered.')}
          submit={() => remove(id)}
        />
      )}
    </Box>
  );
}

function OnlyUndelivered(): ReactElement {
  const { filterValues, setFilters } = useListContext();
  const isOn = 'status' in filterValues;
  return (
    <Button {...QUIET} onClick={() => setFilters(isOn ? {} : { status: ['waiting', 'failed'] })}>
      {isOn ? t('Show all') : t('Show undelivered')}
    </Button>
  );
}

export function Deliveries({
  integration: { id, waiting = 0, failed = 0 },
}: {
  integration: Integration;
}): ReactElement {
  const actions = waiting + failed > 0 && (
    <>
      <OnlyUndelivered />
      <ActionButton
        label={t('Retry all')}
        button={{ size: 'small' }}
        action={() => dataProvider.call('POST /integrations/:id/retry', { id })}
      />
    </>
  );
  return (
    <RelatedList<Delivery> title={t('Deliveries')} resource={`integrations/${id}/deliveries`} actions={actions}>
      <RecordTable
        empty={{
          title: t('Nothing has been sent yet'),
          text: t('What this integration covers shows here as it happens.'),
        }}
      >
        <Column source="subject" label={t('What')} render={(delivery) => <What delivery={delivery} />} />
        <Column
          source="createdAt"
          label={t('When')}
          sx={{ ...fromTablet, whiteSpace: 'nowrap' }}
          render={({ createdAt }) => formatInstant(createdAt)}
        />
        <Column source="status" label={t('Status')} render={(delivery) => <Outcome delivery={delivery} />} />
      </RecordTable>
    </RelatedList>
  );
}

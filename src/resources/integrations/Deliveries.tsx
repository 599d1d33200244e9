import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, useListContext } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { DELIVERY_STATUSES, INTEGRATION_EVENT_LABELS } from '@contract/integrations';
import type { Delivery, Integration } from '@contract/schemas/integrations';
import { countOf, labelsOf } from '@contract/text';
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
  const details = [INTEGRATION_EVENT_LABELS[event], ...(attempts > 1 ? [countOf(attempts, 'attempt')] : [])];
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
          {problem} {status === 'waiting' && `Next try: ${formatInstant(dueAt)}.`}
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
        <ActionButton label="Replay" button={QUIET} action={retry} done="It will be sent again." />
      )}
      {can.includes('retry') && problem && <ActionButton label="Retry" button={QUIET} action={retry} />}
      {can.includes('discard') && problem && (
        <FormDialog
          label="Discard"
          isFinal
          button={QUIET}
          isDestructive
          text="This will not be delivered."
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
      {isOn ? 'Show all' : 'Show undelivered'}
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
        label="Retry all"
        button={{ size: 'small' }}
        action={() => dataProvider.call('POST /integrations/:id/retry', { id })}
      />
    </>
  );
  return (
    <RelatedList<Delivery> title="Deliveries" resource={`integrations/${id}/deliveries`} actions={actions}>
      <RecordTable
        empty={{ title: 'Nothing has been sent yet', text: 'What this integration covers shows here as it happens.' }}
      >
        <Column source="subject" label="What" render={(delivery) => <What delivery={delivery} />} />
        <Column
          source="createdAt"
          label="When"
          sx={{ ...fromTablet, whiteSpace: 'nowrap' }}
          render={({ createdAt }) => formatInstant(createdAt)}
        />
        <Column source="status" label="Status" render={(delivery) => <Outcome delivery={delivery} />} />
      </RecordTable>
    </RelatedList>
  );
}

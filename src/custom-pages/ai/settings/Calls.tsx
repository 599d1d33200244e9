import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { LOCALE } from '@contract/constants';
import { formatInstant } from '@contract/dates';
import { AI_OUTCOMES, AI_TASK_LABELS, type AiCall } from '@contract/schemas/ai';
import { labelsOf } from '@contract/text';
import { Identity } from '../../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { RelatedList } from '../../../ui/lists/RelatedList';
import { statusChipOf } from '../../../ui/StatusChip';

const Column = DataTable.Col<AiCall>;
const Outcome = statusChipOf(labelsOf(AI_OUTCOMES), { done: 'success', failed: 'error' });
const tokens = (field: 'inputTokens' | 'outputTokens') => (call: AiCall) =>
  `${call.isEstimate ? 'about ' : ''}${call[field].toLocaleString(LOCALE)}`;

export function Calls(): ReactElement {
  return (
    <RelatedList<AiCall> title="Calls" resource="aicalls" perPage={10}>
      <RecordTable<AiCall>
        empty={{ title: 'No calls yet', text: 'Each request to the model is listed here, without its text.' }}
      >
        <Column
          source="createdAt"
          label="Call"
          render={({ task, createdAt, user }) => (
            <Identity name={AI_TASK_LABELS[task]} details={[user?.name, formatInstant(createdAt)]} />
          )}
        />
        <Column source="customer" sx={fromTablet} render={({ customer }) => customer?.name} />
        <Column label="Model" sx={fromDesktop} render={({ model }) => model} />
        <Column source="inputTokens" label="Tokens in" align="right" sx={fromTablet} render={tokens('inputTokens')} />
        <Column
          source="outputTokens"
          label="Tokens out"
          align="right"
          sx={fromTablet}
          render={tokens('outputTokens')}
        />
        <Column source="outcome" render={({ outcome }) => <Outcome state={outcome} />} />
      </RecordTable>
    </RelatedList>
  );
}

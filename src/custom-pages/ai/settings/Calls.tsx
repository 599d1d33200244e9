import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatNumber } from '@contract/numbers';
import { AI_OUTCOMES, AI_TASK_LABELS, type AiCall } from '@contract/schemas/ai';
import { labelsOf } from '@contract/words/values';
import { Identity } from '../../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { RelatedList } from '../../../ui/lists/RelatedList';
import { statusChipOf } from '../../../ui/StatusChip';

const Column = DataTable.Col<AiCall>;
const Outcome = statusChipOf(labelsOf(AI_OUTCOMES), { done: 'success', failed: 'error' });
const tokens = (field: 'inputTokens' | 'outputTokens') => (call: AiCall) =>
  call.isEstimate ? t('about {count, number}', { count: call[field] }) : formatNumber(call[field]);

export function Calls(): ReactElement {
  return (
    <RelatedList<AiCall> title={t('Calls')} resource="aicalls" perPage={10}>
      <RecordTable<AiCall>
        empty={{ title: t('No calls yet'), text: t('Each request to the model is listed here, without its text.') }}
      >
        <Column
          source="createdAt"
          label={t('Call')}
          render={({ task, createdAt, user }) => (
            <Identity name={AI_TASK_LABELS[task]} details={[user?.name, formatInstant(createdAt)]} />
          )}
        />
        <Column source="customer" sx={fromTablet} render={({ customer }) => customer?.name} />
        <Column label={t('Model')} sx={fromDesktop} render={({ model }) => model} />
        <Column
          source="inputTokens"
          label={t('Tokens in')}
          align="right"
          sx={fromTablet}
          render={tokens('inputTokens')}
        />
        <Column
          source="outputTokens"
          label={t('Tokens out')}
          align="right"
          sx={fromTablet}
          render={tokens('outputTokens')}
        />
        <Column source="outcome" render={({ outcome }) => <Outcome state={outcome} />} />
      </RecordTable>
    </RelatedList>
  );
}

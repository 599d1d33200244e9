import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Activity } from '@contract/schemas/activity';
import { fieldLabel } from '@contract/words/fields';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';

const Column = DataTable.Col<Activity>;

export function ActivityTable(): ReactElement {
  return (
    <RecordTable
      empty={{
        title: t('Nothing has happened yet'),
        text: t('Quotes, subscriptions and tests leave their steps here.'),
      }}
    >
      <Column
        label={t('What happened')}
        render={({ event, subject, by, fields }) => (
          <Identity name={event} details={[fields.map(fieldLabel).join(', ') || subject, by && t('by {by}', { by })]} />
        )}
      />
      <Column source="createdAt" label={t('When')} align="right" render={({ createdAt }) => formatInstant(createdAt)} />
    </RecordTable>
  );
}

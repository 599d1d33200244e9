import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatInstant } from '@contract/dates';
import type { Activity } from '@contract/schemas/activity';
import { fieldLabel } from '@contract/text';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';

const Column = DataTable.Col<Activity>;

export function ActivityTable(): ReactElement {
  return (
    <RecordTable
      empty={{ title: 'Nothing has happened yet', text: 'Quotes, subscriptions and tests leave their steps here.' }}
    >
      <Column
        label="What happened"
        render={({ event, subject, by, fields }) => (
          <Identity name={event} details={[fields.map(fieldLabel).join(', ') || subject, by && `by ${by}`]} />
        )}
      />
      <Column source="createdAt" label="When" align="right" render={({ createdAt }) => formatInstant(createdAt)} />
    </RecordTable>
  );
}

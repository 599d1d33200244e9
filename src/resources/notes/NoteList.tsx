import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import type { Note } from '@contract/records/notes';
import { dayOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { ListPage } from '../../ui/lists/ListPage';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';

const Column = DataTable.Col<Note>;
const pageOf = ({ id }: Note): string => `/app/notes/${id}`;

export default function NoteList(): ReactElement {
  return (
    <ListPage title={t('Notes')} noun="note">
      <RecordTable linkTo={pageOf} empty={{ title: t('No notes yet'), text: t('Each assessment has a notebook.') }}>
        <Column
          source="title"
          label={t('Note')}
          render={(note) => (
            <Identity name={note.title} to={pageOf(note)} details={[note.customer.name, note.assessment.name]} />
          )}
        />
        <Column source="createdAt" label={t('Begun')} sx={fromTablet} render={({ createdAt }) => dayOf(createdAt)} />
      </RecordTable>
    </ListPage>
  );
}

import { Box, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import type { Note } from '@contract/records/notes';
import { SaveStatus } from '../../editor/shared/SaveStatus';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Notebook } from './Notebook';
import { NoteEditor } from './NoteEditor';

const SIDE_BY_SIDE = {
  display: 'grid',
  gap: 3,
  alignItems: 'start',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 320px' },
  '--sticky-top': '56px',
};

export default function NotePage(): ReactElement {
  return (
    <WithRecord<Note>>
      {(note) => (
        <RecordPage
          title={note.title}
          trail={[
            <RecordLink resource="customers" to={note.customer} />,
            <Link component={RouterLink} to={`/app/assessments/${note.assessmentId}?tab=notes`}>
              {note.assessment.name}
            </Link>,
          ]}
          status={<SaveStatus />}
        >
          <Box sx={SIDE_BY_SIDE}>
            <NoteEditor key={note.id} note={note} />
            <Notebook assessmentId={note.assessmentId} current={note} />
          </Box>
        </RecordPage>
      )}
    </WithRecord>
  );
}

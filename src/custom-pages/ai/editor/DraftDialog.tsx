import { Box, Button, TextField, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { Autosaved } from '../../../ui/autosave/useAutosave';
import type { FindingValues } from '../../desk/fields/values';
import { useKeptText } from '../useKeptText';
import { changedMeanwhile, saveAsModels } from './saving';
import { TaskDialog } from './TaskDialog';
import { TextReview } from './TextReview';

export interface FindingDialogProps {
  findingId: string;
  form: Autosaved<FindingValues>;
  onClose: () => void;
}

export default function DraftDialog({ findingId, form, onClose }: FindingDialogProps): ReactElement {
  const [notes, setNotes] = useKeptText(`notes:${findingId}`);
  const { internalNotes } = form.values;
  return (
    <TaskDialog
      title="Draft this finding from notes"
      path={`findings/${findingId}/ai`}
      body={notes.trim() ? { task: 'draft', notes } : undefined}
      onClose={onClose}
      review={({ texts = [] }, frame) => (
        <TextReview
          {...{ frame, texts }}
          originalOf={({ field = 'title' }) => form.values[field]}
          apply={(changes) => {
            if (changes.some(({ field = 'title', before }) => form.values[field] !== before)) throw changedMeanwhile();
            for (const { field = 'title', after } of changes) form.set(field, after);
            saveAsModels(form);
          }}
        />
      )}
    >
      <Typography color="textSecondary">
        From your notes and what the finding holds already, the model drafts a title, description, impact and
        remediation. It reads the evidence and leaves it as it is. It sees no screenshots.
      </Typography>
      <TextField
        label="Rough notes"
        multiline
        autoFocus
        minRows={6}
        value={notes}
        onChange={({ target }) => setNotes(target.value)}
      />
      {internalNotes.trim() && !notes.includes(internalNotes) && (
        <Box>
          <Button size="small" onClick={() => setNotes([notes, internalNotes].filter(Boolean).join('\n\n'))}>
            Add the internal notes
          </Button>
        </Box>
      )}
    </TaskDialog>
  );
}

import { Box, Button, TextField, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { asModel, type SharedForm } from '../../../editor/shared/form';
import { useKeptText } from '../../ai/useKeptText';
import type { FindingValues } from '@contract/document-values';
import { changedMeanwhile } from './changed-meanwhile';
import { TaskDialog } from './TaskDialog';
import { TextReview } from './TextReview';

export interface FindingDialogProps {
  findingId: string;
  form: SharedForm<FindingValues>;
  onClose: () => void;
}

export default function DraftDialog({ findingId, form, onClose }: FindingDialogProps): ReactElement {
  const [notes, setNotes] = useKeptText(`notes:${findingId}`);
  const { internalNotes } = form.values;
  return (
    <TaskDialog
      title={t('Draft this finding from notes')}
      endpoint={{ name: 'POST /findings/:id/ai', id: findingId }}
      body={notes.trim() ? { task: 'draft', notes } : undefined}
      onClose={onClose}
      review={({ texts = [] }, frame) => (
        <TextReview
          {...{ frame, texts }}
          originalOf={({ field = 'title' }) => form.values[field]}
          apply={(changes) => {
            if (changes.some(({ field = 'title', before }) => form.values[field] !== before)) throw changedMeanwhile();
            asModel(form.document, () => changes.forEach(({ field = 'title', after }) => form.set(field, after)));
          }}
        />
      )}
    >
      <Typography color="textSecondary">
        {t(
          'From your notes and what the finding holds already, the model drafts a title, description, impact and remediation. It reads the evidence and leaves it as it is. It sees no screenshots.',
        )}
      </Typography>
      <TextField
        label={t('Rough notes')}
        multiline
        autoFocus
        minRows={6}
        value={notes}
        onChange={({ target }) => setNotes(target.value)}
      />
      {internalNotes.trim() && !notes.includes(internalNotes) && (
        <Box>
          <Button size="small" onClick={() => setNotes([notes, internalNotes].filter(Boolean).join('\n\n'))}>
            {t('Add the internal notes')}
          </Button>
        </Box>
      )}
    </TaskDialog>
  );
}

import { Box, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { t } from '@contract/i18n';
import type { SuggestedComment } from '@contract/schemas/ai';
import { showControls } from '@contract/text';
import { dataProvider } from '../../../dataProvider';
import { messageOf } from '../../../dataProvider/failure';
import { Choices } from './Choices';
import { TaskDialog } from './TaskDialog';

interface ProofreadDialogProps {
  assessmentId: string;
  onClose: () => void;
}

export default function ProofreadDialog({ assessmentId, onClose }: ProofreadDialogProps): ReactElement {
  const notify = useNotify();
  // After a failure halfway, a second try pins none twice.
  const [pinned] = useState(() => new Set<SuggestedComment>());
  async function pin(comments: SuggestedComment[]): Promise<void> {
    for (const comment of comments.filter((each) => !pinned.has(each))) {
      const { findingId, field, quote, text, place } = comment;
      await dataProvider
        .call('POST /assessments/:id/pins', {
          id: assessmentId,
          body: { findingId, field, quote, text, byModel: true },
        })
        .catch((error: unknown) => {
          throw new Error(t('The comment on {place} was not pinned. {reason}', { place, reason: messageOf(error) }));
        });
      pinned.add(comment);
    }
    notify(
      t('Pinned {count, plural, one {# comment} other {# comments}}. See the Comments panel.', {
        count: comments.length,
      }),
      { type: 'success' },
    );
  }
  return (
    <TaskDialog
      title={t('Proofread the report')}
      endpoint={{ name: 'POST /assessments/:id/ai', id: assessmentId }}
      body={{ task: 'proofread' }}
      onClose={onClose}
      review={({ comments = [] }, frame) => (
        <Choices
          frame={frame}
          verb={t('Pin')}
          none={t('The model has no comment on what it read.')}
          keys={comments.map((_comment, index) => String(index))}
          apply={(accepted) => pin(comments.filter((_comment, index) => accepted.has(String(index))))}
        >
          {(choice) =>
            comments.map(({ place, quote, text }, index) =>
              choice(
                String(index),
                <>
                  <strong>{place}</strong>
                  <Box component="blockquote" sx={{ mx: 0, my: 0.5, pl: 1, borderLeft: '3px solid #C98A00' }}>
                    {showControls(quote)}
                  </Box>
                  {showControls(text)}
                </>,
              ),
            )
          }
        </Choices>
      )}
    >
      <Typography color="textSecondary">
        {t(
          'The model reads the report’s own texts and every section of its findings. You then choose which of its comments to pin. The text is not changed, and the customer never sees them.',
        )}
      </Typography>
    </TaskDialog>
  );
}

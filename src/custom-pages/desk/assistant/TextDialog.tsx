import { Checkbox, FormControlLabel, Radio, RadioGroup, TextField, Typography } from '@mui/material';
import { useContext, useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { SOURCE_LANGUAGE } from '@contract/languages';
import { AI_TASK_LABELS, EDITS, LONGEST_INSTRUCTION, type AiTask } from '@contract/schemas/ai';
import { inSentence, languageName } from '@contract/text';
import type { FieldHandle } from '../../../editor/handle';
import { WritingLanguage } from '../../../editor/passages';
import type { SharedDocument } from '../../../editor/shared/document';
import { asModel, suggester } from '../../../editor/shared/form';
import { useLabelOf, useDesk, type Place } from '../../../shared/desk-places';
import { useSession } from '../../../state/session';
import { useKeptText } from '../../ai/useKeptText';
import { changedMeanwhile } from './changed-meanwhile';
import { TaskDialog } from './TaskDialog';
import { TextReview } from './TextReview';

const QUOTED_CHARACTERS = 160;

export interface TextDialogProps {
  handle: FieldHandle;
  place: Place;
  document: SharedDocument;
  onClose: () => void;
}

/** Works on the selection, or without one on the whole field. */
export default function TextDialog({
  handle,
  place: { findingId, field = '' },
  document,
  onClose,
}: TextDialogProps): ReactElement {
  const labelOf = useLabelOf();
  const { assessmentId } = useDesk();
  const [{ selection, whole }] = useState(() => ({ selection: handle.selection(), whole: handle.read() }));
  const text = selection?.markdown ?? whole;
  const tasks: AiTask[] = [
    ...(text.trim() ? [...EDITS, 'translate' as const, 'instruction' as const] : []),
    ...(field === 'executiveSummary' && !selection ? ['summary' as const] : []),
  ];
  const [task, setTask] = useState(tasks[0]);
  const [instruction, setInstruction] = useKeptText('instruction');
  const { name } = useSession().user;
  const [asSuggestions, setAsSuggestions] = useState(() => suggester() !== undefined);
  const written = useContext(WritingLanguage).language ?? SOURCE_LANGUAGE;
  const bodies = {
    summary: { task },
    translate: { task, text, language: written },
    instruction: instruction.trim() ? { task, text, instruction } : undefined,
  };

  function replace(markdown: string): void {
    function change(): void {
      if (handle.read() !== whole || selection?.replace(markdown) === false) throw changedMeanwhile();
      if (!selection) handle.replace(markdown);
    }
    asModel(document, change, asSuggestions ? name : '');
    if (task === 'instruction') setInstruction('');
  }
  return (
    <TaskDialog
      title={t('AI help with the {selection}', {
        selection: selection ? t('selection') : inSentence(labelOf(field)),
      })}
      endpoint={
        findingId
          ? { name: 'POST /findings/:id/ai', id: findingId }
          : { name: 'POST /assessments/:id/ai', id: assessmentId }
      }
      body={
        task === 'summary' || task === 'instruction' || task === 'translate' ? bodies[task] : task && { task, text }
      }
      onClose={onClose}
      review={({ texts = [] }, frame) => (
        <TextReview
          {...{ frame, texts }}
          originalOf={() => text}
          apply={(changes) => changes.forEach(({ after }) => replace(after))}
        />
      )}
    >
      <Typography color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
        {task === 'summary'
          ? t('The model reads the report’s findings, without their evidence, and its notes on scope and limitations.')
          : selection
            ? `“${text.trim().slice(0, QUOTED_CHARACTERS)}${text.length > QUOTED_CHARACTERS ? '…' : ''}”`
            : task
              ? t('The model gets this whole field. To give it less, select a passage first.')
              : t('This field is empty. Write something first.')}
      </Typography>
      <RadioGroup
        row
        aria-label={t('Task')}
        value={task ?? ''}
        onChange={(_event, chosen) => setTask(chosen as AiTask)}
      >
        {tasks.map((each) => (
          <FormControlLabel
            key={each}
            value={each}
            control={<Radio />}
            label={
              each === 'translate'
                ? t('Translate into {language}', { language: languageName(written) })
                : AI_TASK_LABELS[each]
            }
          />
        ))}
      </RadioGroup>
      {task === 'instruction' && (
        <TextField
          label={t('Instruction')}
          placeholder={t('Turn the steps into a numbered list')}
          multiline
          value={instruction}
          onChange={({ target }) => setInstruction(target.value)}
          slotProps={{ htmlInput: { maxLength: LONGEST_INSTRUCTION } }}
        />
      )}
      <FormControlLabel
        label={t('Leave its changes in the text as suggestions, for anyone to accept')}
        control={<Checkbox checked={asSuggestions} onChange={(_event, isOn) => setAsSuggestions(isOn)} />}
      />
    </TaskDialog>
  );
}

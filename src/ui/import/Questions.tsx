import { Box, MenuItem, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Question } from '@contract/schemas/lists';
import { fieldLabel } from '@contract/words/fields';
import { labelsOf } from '@contract/words/values';

/** By field, and then by the value in the file. */
export type Answers = Record<string, Record<string, string>>;

interface QuestionsProps {
  questions: Question[];
  answers: Answers;
  onChange: (answers: Answers) => void;
}

/** Asks once what each unclear value means. */
export function Questions({ questions, answers, onChange }: QuestionsProps): ReactElement | null {
  if (questions.length === 0) return null;
  return (
    <Box
      role="group"
      aria-label={t('Unclear values')}
      sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fill, minmax(220px, 1fr))' }}
    >
      {questions.map(({ field, value, choices }) => (
        <TextField
          key={`${field} ${value}`}
          select
          label={
            value
              ? t('{field} “{value}” means', { field: fieldLabel(field), value })
              : t('{field}, where none is given', { field: fieldLabel(field) })
          }
          value={Object.entries(answers[field] ?? {}).find(([asked]) => asked === value)?.[1] ?? ''}
          onChange={({ target }) => onChange({ ...answers, [field]: { ...answers[field], [value]: target.value } })}
        >
          {Object.entries(labelsOf(choices)).map(([choice, label]) => (
            <MenuItem key={choice} value={choice}>
              {label}
            </MenuItem>
          ))}
        </TextField>
      ))}
    </Box>
  );
}

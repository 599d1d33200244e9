import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { Assessment } from '@contract/schemas/assessments';
import { FormDialog } from '../../ui/forms/FormDialog';
import { MarkdownInput } from '../../ui/forms/MarkdownInput';
import { useSave } from '../../ui/forms/useSave';
import { Markdown } from '../../ui/Markdown';
import { Section } from '../../ui/Section';

const TEXTS = [
  ['executiveSummary', 'Executive summary'],
  ['scope', 'Notes on scope'],
  ['methodology', 'Methodology'],
  ['limitations', 'Limitations'],
] as const;

export function ReportText({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, can } = assessment;
  const save = useSave<Assessment>('assessments');
  const edit = can.includes('edit') && (
    <FormDialog<Assessment>
      label="Edit text"
      title="The report’s text"
      submitLabel="Save"
      initial={assessment}
      submit={save}
      draft={id}
      done="Text saved."
    >
      {TEXTS.map(([source, label]) => (
        <MarkdownInput key={source} source={source} label={label} uploadTo={`assessments/${id}/uploads`} />
      ))}
    </FormDialog>
  );
  return (
    <Section title="Report text" actions={edit}>
      <Stack spacing={3}>
        {TEXTS.map(([field, label]) => (
          <div key={field}>
            <Typography variant="h3" sx={{ mb: 1 }}>
              {label}
            </Typography>
            {assessment[field] ? (
              <Markdown text={assessment[field]} />
            ) : (
              <Typography color="textSecondary">Not written. The report leaves it out.</Typography>
            )}
          </div>
        ))}
      </Stack>
    </Section>
  );
}

import { Box, Stack } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useNotify } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { changesBetween } from '../../dataProvider/changes';
import { ServerForm } from '../../ui/forms/ServerForm';
import { SubmitButton } from '../../ui/forms/SubmitButton';
import { Section } from '../../ui/Section';

interface SettingsFormProps<Values> {
  title: string;
  initial: Values;
  /** Gets only the fields that were changed, so that it overwrites nobody else's. */
  save: (changes: Partial<Values>) => Promise<unknown>;
  children: ReactNode;
}

/** A card of settings with its own Save button. */
export function SettingsForm<Values extends FieldValues>({
  title,
  initial,
  save,
  children,
}: SettingsFormProps<Values>): ReactElement {
  const notify = useNotify();
  const [saved, setSaved] = useState<Values>();
  return (
    <Section title={title}>
      <ServerForm<Values>
        initial={initial}
        draft={`settings:${title}`}
        submit={(values, base) =>
          save(changesBetween(saved ?? base, values) as Partial<Values>).then(() => setSaved(structuredClone(values)))
        }
        onDone={() => notify('Saved.', { type: 'success' })}
      >
        {(problem) => (
          <Stack spacing={1} sx={{ maxWidth: 720, pt: 1 }}>
            {children}
            {problem}
            <Box>
              <SubmitButton label="Save" />
            </Box>
          </Stack>
        )}
      </ServerForm>
    </Section>
  );
}

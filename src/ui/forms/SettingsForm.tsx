import { Box, Stack } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import { t } from '@contract/i18n';
import { changesBetween } from '../../dataProvider/changes';
import { undoCountAtom } from '../../state/undo';
import { Section } from '../Section';
import { useDoneNotice } from '../history/undo';
import { ServerForm } from './ServerForm';
import { SubmitButton } from './SubmitButton';

interface SettingsFormProps<Values> {
  title: string;
  /** Tells its draft from that of another record's form with the same title. */
  draft?: string;
  initial: Values;
  /** Gets only the fields that were changed, so that it overwrites nobody else's. */
  save: (changes: Partial<Values>, before: Partial<Values>) => Promise<unknown>;
  children: ReactNode;
}

/** A card of settings with its own Save button. */
export function SettingsForm<Values extends FieldValues>({
  title,
  draft = title,
  initial,
  save,
  children,
}: SettingsFormProps<Values>): ReactElement {
  const tellDone = useDoneNotice();
  const [saved, setSaved] = useState<Values>();
  // An undo changes the settings under the form, which must then start again from them.
  const undos = useAtomValue(undoCountAtom);
  const [seenUndos, setSeenUndos] = useState(undos);
  if (undos !== seenUndos) {
    setSeenUndos(undos);
    setSaved(undefined);
  }
  return (
    <Section title={title}>
      <ServerForm<Values>
        key={undos}
        initial={initial}
        draft={`settings:${draft}`}
        submit={(values, base) =>
          save(changesBetween(saved ?? base, values) as Partial<Values>, saved ?? base).then(() =>
            setSaved(structuredClone(values)),
          )
        }
        onDone={(batchId) => tellDone(t('Saved.'), batchId)}
      >
        {(problem) => (
          <Stack spacing={1} sx={{ maxWidth: 720, pt: 1 }}>
            {children}
            {problem}
            <Box>
              <SubmitButton label={t('Save')} />
            </Box>
          </Stack>
        )}
      </ServerForm>
    </Section>
  );
}

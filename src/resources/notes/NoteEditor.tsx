import { Stack, TextField } from '@mui/material';
import { useCallback, useRef, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Note } from '@contract/records/notes';
import type { FieldHandle } from '../../editor/handle';
import type { SharedForm } from '../../editor/shared/form';
import { saveEverything } from '../../editor/shared/sending';
import { SharedText } from '../../editor/shared/SharedText';
import { useCaretKept } from '../../editor/shared/useCaretKept';
import { WithShared } from '../../editor/shared/WithShared';
import { NoteTools } from './NoteTools';

type NoteValues = Pick<Note, 'title' | 'text'>;

function Editor({ note, form }: { note: Note; form: SharedForm<NoteValues> }): ReactElement {
  const field = useRef<FieldHandle>(undefined);
  const onReady = useCallback((handle: FieldHandle) => void (field.current = handle), []);
  const title = useCaretKept(form.document);
  const attach = (upload: () => Promise<string>): Promise<void> =>
    form.document.whileUploading(async () => {
      const link = await upload();
      form.set('text', `${form.values.text}\n\n${link}`.trimStart());
    });
  return (
    <Stack spacing={2}>
      <TextField
        label={t('Title')}
        inputRef={title}
        disabled={form.readOnly}
        value={form.values.title}
        onChange={({ target }) => form.set('title', target.value)}
        error={'title' in form.problems}
        helperText={form.problems.title}
      />
      <SharedText
        form={form}
        field="text"
        label={t('Note')}
        hint={t('Paste output and screenshots. Only the project’s team reads this.')}
        uploadTo={note.assessmentId}
        isNotebook
        onReady={onReady}
      />
      <NoteTools {...{ note, field, attach }} save={saveEverything} />
    </Stack>
  );
}

export function NoteEditor({ note }: { note: Note }): ReactElement {
  return (
    <div>
      <WithShared<NoteValues> name={`note:${note.id}`}>{(form) => <Editor {...{ note, form }} />}</WithShared>
    </div>
  );
}

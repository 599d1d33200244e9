import { Button, Link as MuiLink, Stack, Typography } from '@mui/material';
import { Fragment, useRef, type ReactElement, type RefObject } from 'react';
import { AutocompleteArrayInput, AutocompleteInput, useGetOne } from 'react-admin';
import { Link, useNavigate } from 'react-router-dom';
import { codeBlock } from '@contract/code-block';
import { t } from '@contract/i18n';
import { escapeMarkdown } from '@contract/markdown';
import type { Note } from '@contract/records/notes';
import type { Assessment } from '@contract/schemas/assessments';
import { dataProvider } from '../../dataProvider';
import { useAll, useRead } from '../../dataProvider/hooks';
import type { FieldHandle } from '../../editor/handle';
import { useAction } from '../../ui/ActionButton';
import { FormDialog } from '../../ui/forms/FormDialog';
import { HistoryButton } from '../../ui/history/offer';
import { RecordLink } from '../../ui/RecordLink';
import { QUIET } from '../../ui/Rows';
import { stepName, WriteUpDialog } from '../assessments/WriteUp';
import { NewNote } from './Notebook';

interface NoteToolsProps {
  note: Note;
  field: RefObject<FieldHandle | undefined>;
  /** Adds the link that an upload gives to the end of the note, although its page was left meanwhile. */
  attach: (upload: () => Promise<string>) => Promise<void>;
  /** Sends what has been typed. */
  save: () => Promise<void>;
}

const FILE_LINK = /(?<!\\)\[((?:\\.|[^\\[\]])+)\]\((\/api\/uploads\/[\w-]+\/file)\)/g;

function PlaceInputs({ note, projectId }: { note: Note; projectId?: string }): ReactElement {
  const { assessmentId: id } = note;
  const others =
    useRead('GET /assessments/:id/notebook', { id, query: { limit: 10_000, all: 'true' } }).data?.branches ?? [];
  const assets = useAll('assets', { projectId }, { enabled: Boolean(projectId) }).data ?? [];
  const steps = useAll(`assessments/${id}/steps`).data ?? [];
  return (
    <>
      <AutocompleteInput
        source="parentId"
        label={t('Under')}
        choices={others.filter((each) => each.id !== note.id)}
        optionText="title"

        helperText={t('Leave it empty for the top of the notebook.')}
      />
      <AutocompleteArrayInput source="assetIds" label={t('Assets')} choices={assets} optionText="address" />
      <AutocompleteArrayInput
        source="stepIds"
        label={t('Steps of the checklist')}
        choices={steps.map((step) => ({ id: step.id, name: stepName(step) }))}
      />
    </>
  );
}

function AttachFile({ note, attach }: Pick<NoteToolsProps, 'note' | 'attach'>): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const { isRunning, run } = useAction();
  async function linkTo(file: File): Promise<string> {
    const { upload } = await dataProvider.call('POST /assessments/:id/uploads', {
      id: note.assessmentId,
      file,
      fields: { notebook: 'true' },
    });
    return `[${escapeMarkdown(upload.name)}](${upload.url})`;
  }
  async function attachAll(files: File[]): Promise<void> {
    for (const file of files) await attach(() => linkTo(file));
  }
  return (
    <>
      <Button {...QUIET} loading={isRunning} onClick={() => picker.current?.click()}>
        {t('Attach a file')}
      </Button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          run(() => attachAll(files));
          target.value = '';
        }}
      />
    </>
  );
}

function Links({ note: { assets, steps, text, assessmentId } }: { note: Note }): ReactElement {
  const files = [...text.matchAll(FILE_LINK)].filter(({ index }) => text[index - 1] !== '!');
  const groups: [string, ReactElement[]][] = [
    [t('Assets'), assets.map((asset) => <RecordLink resource="assets" to={asset} />)],
    [
      t('Steps'),
      steps.map(({ name }) => (
        <MuiLink component={Link} to={`/app/assessments/${assessmentId}?tab=checklist`}>
          {name}
        </MuiLink>
      )),
    ],
    [
      t('Files'),
      files.map(([, name = '', url]) => (
        <MuiLink href={url} download>
          {name.replace(/\\(.)/g, '$1')}
        </MuiLink>
      )),
    ],
  ];
  return (
    <>
      {groups.map(
        ([label, links]) =>
          links.length > 0 && (
            <Typography key={label} color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
              {label}:{' '}
              {links.map((link, index) => (
                <Fragment key={index}>
                  {index > 0 && ', '}
                  {link}
                </Fragment>
              ))}
            </Typography>
          ),
      )}
    </>
  );
}

export function NoteTools({ note, field, attach, save }: NoteToolsProps): ReactElement {
  const { id, assessmentId, parentId, assets, steps } = note;
  const navigate = useNavigate();
  const assessment = useGetOne<Assessment>('assessments', { id: assessmentId }).data;

  async function carried(): Promise<{ noteId: string; text?: string }> {
    const selection = field.current?.selection();
    await save();
    return { noteId: id, text: selection && (selection.isCode ? codeBlock(selection.markdown) : selection.markdown) };
  }
  async function remove(): Promise<void> {
    await save();
    await dataProvider.call('DELETE /notes/:id', { id });
    await navigate(`/app/assessments/${assessmentId}?tab=notes`);
  }

  return (
    <>
      <Links note={note} />
      <Stack direction="row" useFlexGap spacing={1} sx={{ flexWrap: 'wrap', alignItems: 'center' }}>
        {assessment?.can.includes('addFinding') && (
          <WriteUpDialog
            label={t('Make this a finding')}
            text={t(
              'What you have selected, or else the whole note, becomes its evidence, with the images. The note stays.',
            )}
            {...{ assessmentId, carried }}
            initial={{ title: note.title, stepId: steps[0]?.id }}
          />
        )}
        <AttachFile {...{ note, attach }} />
        <FormDialog
          label={t('Move or link')}
          button={QUIET}
          submitLabel={t('Save')}
          initial={{ parentId, assetIds: assets.map((each) => each.id), stepIds: steps.map((each) => each.id) }}
          submit={(body) => dataProvider.call('POST /notes/:id', { id, body })}
        >
          <PlaceInputs note={note} projectId={assessment?.projectId} />
        </FormDialog>
        <NewNote assessmentId={assessmentId} parentId={id} />
        <HistoryButton resource="notes" id={id} />
        <FormDialog
          label={t('Delete note')}
          button={QUIET}
          text={t('The notes under it move up.')}
          isFinal
          isDestructive
          submit={remove}
          done={t('Note deleted.')}
        />
      </Stack>
    </>
  );
}

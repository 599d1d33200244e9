import { Autocomplete, Button, Dialog, DialogActions, DialogContent, DialogTitle, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { BooleanInput, DataTable, useNotify } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { TEAM } from '@contract/roles';
import type { FindingTemplate } from '@contract/schemas/templates';
import type { DictionaryWord } from '@contract/schemas/writing';
import { SEVERITY_LABELS } from '@contract/severity';
import { countOf } from '@contract/text';
import { saveFile } from '../../../dataProvider/download';
import { useAll, useRead } from '../../../dataProvider/hooks';
import { api } from '../../../dataProvider/http';
import { useActsAs } from '../../../state/session';
import { ActionButton, useAction } from '../../../ui/ActionButton';
import { choicesFrom, choicesOf } from '../../../ui/format';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { Identity } from '../../../ui/Identity';
import { ChoiceFilter } from '../../../ui/lists/ChoiceFilter';
import { ListPage } from '../../../ui/lists/ListPage';
import { fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { SeverityChip } from '../../../ui/Severity';
import { TEMPLATES } from '../places';

const Column = DataTable.Col<FindingTemplate>;
const linkTo = ({ id }: FindingTemplate): string => `${TEMPLATES}/${id}`;

async function exportLibrary(): Promise<void> {
  const library = JSON.stringify(await api.get('findingtemplates/export'), null, 2);
  saveFile('finding-templates.json', new Blob([library], { type: 'application/json' }));
}

async function templatesIn(file?: File): Promise<unknown[]> {
  if (!file) throw new Error('Choose a file.');
  const content = (await new Response(file).json().catch(() => undefined)) as { templates?: unknown } | undefined;
  if (!Array.isArray(content?.templates))
    throw new Error(`${file.name} is not a JSON file with a list named “templates”.`);
  return content.templates as unknown[];
}

function ImportLibrary(): ReactElement {
  const [file, setFile] = useState<File>();
  const notify = useNotify();
  async function submit({ replace }: { replace: boolean }): Promise<void> {
    const body = { replace, templates: await templatesIn(file) };
    const tally = await api
      .post<Record<'added' | 'replaced' | 'skipped', number>>('findingtemplates/import', body)
      .catch(nameTheTemplate);
    notify(`Added ${countOf(tally.added, 'template')}, replaced ${tally.replaced} and skipped ${tally.skipped}.`, {
      type: 'success',
    });
  }
  return (
    <FormDialog
      label="Import"
      title="Import templates"
      text="Choose a JSON file like the one that “Export as JSON” saves."
      initial={{ replace: false }}
      submit={submit}
    >
      <input type="file" accept=".json" aria-label="File" onChange={({ target }) => setFile(target.files?.[0])} />
      <BooleanInput source="replace" label="Replace templates that have the same title" helperText={false} />
    </FormDialog>
  );
}

/** The server counts from 0 and names a path, such as `templates.2.title`. */
function nameTheTemplate(error: Error): never {
  const message = error.message.replace(
    /^templates\.(\d+)\.?/,
    (_path, index: string) => `Template ${Number(index) + 1}, `,
  );
  throw new Error(message, { cause: error });
}

function Dictionary(): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const { data: words = [] } = useAll<DictionaryWord>('words', {}, { enabled: isOpen });
  const { run } = useAction();
  function change(next: string[]): void {
    for (const { id } of words.filter(({ word }) => !next.includes(word))) run(() => api.delete(`words/${id}`));
    for (const word of next.filter((each) => !words.some((known) => known.word === each)))
      run(() => api.post('words', { word }));
  }
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>Dictionary</Button>
      <Dialog open={isOpen} onClose={() => setIsOpen(false)}>
        <DialogTitle>The firm’s dictionary</DialogTitle>
        <DialogContent>
          <Autocomplete
            multiple
            freeSolo
            disableClearable
            options={[]}
            value={words.map(({ word }) => word)}
            onChange={(_event, next) => change(next)}
            sx={{ mt: 1 }}
            renderInput={(input) => (
              <TextField
                {...input}
                label="Words that the spelling check accepts"
                helperText="Type a word and press Enter."
              />
            )}
          />
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setIsOpen(false)}>Done</Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

function NewTemplate(): ReactElement {
  const navigate = useNavigate();
  async function submit({ title }: { title: string }): Promise<void> {
    const { template } = await api.post<{ template: FindingTemplate }>('findingtemplates', {
      title,
      severity: 'medium',
    });
    await navigate(linkTo(template));
  }
  return (
    <FormDialog label="New template" button={MAIN} submitLabel="Start writing" submit={submit}>
      <Text source="title" label="Title" validate={REQUIRED} autoFocus />
    </FormDialog>
  );
}

export default function TemplateList(): ReactElement {
  const tags = useRead<{ tags: string[] }>('findingtemplates/tags').data?.tags;
  const isTeam = useActsAs()(...TEAM);
  return (
    <ListPage
      title="Finding templates"
      noun="template"
      list={{ resource: 'findingtemplates', sort: { field: 'title', order: 'ASC' }, perPage: 50 }}
      actions={
        <>
          <Dictionary />
          <ActionButton label="Export as JSON" action={exportLibrary} />
          {isTeam && <ImportLibrary />}
          {isTeam && <NewTemplate />}
        </>
      }
      filters={
        <>
          <ChoiceFilter label="Tag" source="tags" choices={choicesFrom(tags)} />
          <ChoiceFilter label="Severity" source="severity" choices={choicesOf(SEVERITY_LABELS)} />
        </>
      }
    >
      <RecordTable
        linkTo={linkTo}
        empty={{ title: 'No templates yet', text: 'Write one, import some, or save a finding as a template.' }}
      >
        <Column
          source="title"
          label="Template"
          render={(row) => (
            <Identity name={row.title} to={linkTo(row)} details={[row.cwe !== null && `CWE-${row.cwe}`, ...row.tags]} />
          )}
        />
        <Column source="category" label="Category" sx={fromTablet} />
        <Column source="severity" label="Severity" render={({ severity }) => <SeverityChip severity={severity} />} />
      </RecordTable>
    </ListPage>
  );
}

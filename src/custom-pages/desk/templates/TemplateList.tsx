import { Autocomplete, Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { Link, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import type { FindingTemplate } from '@contract/schemas/templates';
import { SEVERITY_LABELS } from '@contract/severity';
import { dataProvider } from '../../../dataProvider';
import { saveFile } from '../../../dataProvider/download';
import { useAll, useRead } from '../../../dataProvider/hooks';
import { Starters } from '../../../resources/checklists/Starters';
import { TEMPLATES } from '../../../shared/desk-places';
import { SeverityChip } from '../../../shared/Severity';
import { useActsAs } from '../../../state/session';
import { ActionButton, useAction } from '../../../ui/ActionButton';
import { choicesFrom, choicesOf } from '../../../ui/format';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { Identity } from '../../../ui/Identity';
import { ChoiceFilter } from '../../../ui/lists/ChoiceFilter';
import { ListPage } from '../../../ui/lists/ListPage';
import { fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { ImportLibrary } from './ImportLibrary';

const Column = DataTable.Col<FindingTemplate>;
const QUIET_ROW = {
  display: 'flex',
  flexWrap: 'wrap',
  mb: 2,
  ml: -1,
  '& .MuiButton-root': { border: 0, px: 1, minWidth: 0 },
};
const linkTo = ({ id }: FindingTemplate): string => `${TEMPLATES}/${id}`;

async function exportLibrary(): Promise<void> {
  const library = JSON.stringify(await dataProvider.call('GET /findingtemplates/export'), null, 2);
  saveFile('finding-templates.json', new Blob([library], { type: 'application/json' }));
}

function Dictionary(): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const { data: words = [] } = useAll('words', {}, { enabled: isOpen });
  const { run } = useAction();
  function change(next: string[]): void {
    for (const { id } of words.filter(({ word }) => !next.includes(word)))
      run(() => dataProvider.call('DELETE /words/:id', { id }));
    for (const word of next.filter((each) => !words.some((known) => known.word === each)))
      run(() => dataProvider.call('POST /words', { body: { word } }));
  }
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>{t('Dictionary')}</Button>
      <Dialog open={isOpen} onClose={() => setIsOpen(false)}>
        <DialogTitle>{t('The firm’s dictionary')}</DialogTitle>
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
                label={t('Words that the spelling check accepts')}
                helperText={t('Type a word and press Enter.')}
              />
            )}
          />
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setIsOpen(false)}>{t('Done')}</Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

function NewTemplate(): ReactElement {
  const navigate = useNavigate();
  async function submit({ title }: { title: string }): Promise<void> {
    const { template } = await dataProvider.call('POST /findingtemplates', {
      body: {
        title,
        severity: 'medium',
      },
    });
    await navigate(linkTo(template));
  }
  return (
    <FormDialog label={t('New template')} button={MAIN} submitLabel={t('Start writing')} submit={submit}>
      <Text source="title" label={t('Title')} validate={REQUIRED} autoFocus />
    </FormDialog>
  );
}

export default function TemplateList(): ReactElement {
  const tags = useRead('GET /findingtemplates/tags').data?.tags;
  const actsAs = useActsAs();
  const [isTeam, isAdmin] = [actsAs(...TEAM), actsAs('admin')];
  return (
    <ListPage
      title={t('Finding templates')}
      noun="template"
      list={{ resource: 'findingtemplates', sort: { field: 'title', order: 'ASC' }, perPage: 50 }}
      actions={isTeam && <NewTemplate />}
      notice={
        <Box role="group" aria-label={t('The library')} sx={QUIET_ROW}>
          {isTeam && (
            <Button component={Link} to="/app/checklists">
              {t('Checklists')}
            </Button>
          )}
          <Dictionary />
          {isAdmin && (
            <Button component={Link} to="/app/imports">
              {t('Move in')}
            </Button>
          )}
          {isTeam && <ImportLibrary />}
          <ActionButton label={t('Export as JSON')} action={exportLibrary} />
          <ActionButton
            label={t('Export with images')}
            action={() => dataProvider.download('GET /findingtemplates/archive')}
          />
          <Starters />
        </Box>
      }
      filters={
        <>
          <ChoiceFilter label={t('Tag')} source="tags" choices={choicesFrom(tags)} />
          <ChoiceFilter label={t('Severity')} source="severity" choices={choicesOf(SEVERITY_LABELS)} />
        </>
      }
    >
      <RecordTable
        linkTo={linkTo}
        empty={{ title: t('No templates yet'), text: t('Write one, import some, or save a finding as a template.') }}
      >
        <Column
          source="title"
          label={t('Template')}
          render={(row) => (
            <Identity name={row.title} to={linkTo(row)} details={[row.cwe !== null && `CWE-${row.cwe}`, ...row.tags]} />
          )}
        />
        <Column source="category" label={t('Category')} sx={fromTablet} />
        <Column
          source="severity"
          label={t('Severity')}
          render={({ severity }) => <SeverityChip severity={severity} />}
        />
      </RecordTable>
    </ListPage>
  );
}

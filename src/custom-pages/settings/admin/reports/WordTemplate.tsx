import { Alert, AlertTitle, Box, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { REPORT_FIELDS, SECTION_KEYS, type ReportSettings } from '@contract/schemas/reports';
import { download } from '../../../../dataProvider/download';
import { api, ApiFailure, withFile } from '../../../../dataProvider/http';
import { ActionButton } from '../../../../ui/ActionButton';
import { FileButton } from '../../../../ui/FileButton';
import { dayOf } from '../../../../ui/format';
import { FormDialog } from '../../../../ui/forms/FormDialog';
import { Section } from '../../../../ui/Section';
import { SettingRow } from '../../parts';

const PATH = 'settings/reports/template';

function Placeholders({ title, names }: { title: string; names: readonly string[] }): ReactElement {
  return (
    <Box sx={{ mt: 1.5 }}>
      <Typography color="textSecondary">{title}</Typography>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1.5, fontSize: 13 }}>
        {names.map((name) => (
          <code key={name}>{`{{${name}}}`}</code>
        ))}
      </Box>
    </Box>
  );
}

export function WordTemplate({ template }: Pick<ReportSettings, 'template'>): ReactElement {
  const [refusal, setRefusal] = useState<{ name: string; problems: string[] }>();
  const notify = useNotify();
  async function send(file: File): Promise<void> {
    setRefusal(undefined);
    try {
      await api.post(PATH, withFile(file));
      notify('The template is in use. Check the Word sample.', { type: 'success' });
    } catch (error) {
      if (!(error instanceof ApiFailure && Array.isArray(error.body.problems))) throw error;
      setRefusal({ name: file.name, problems: error.body.problems as string[] });
    }
  }
  return (
    <Section title="Word template" flush>
      <SettingRow
        title={template?.name ?? 'The portal’s own layout'}
        text={
          template
            ? `Uploaded on ${dayOf(template.uploadedAt)}. It gives Word reports their cover, paper and styles. PDFs keep the look above.`
            : 'Upload your own Word file, and Word reports take on its cover, headers and styles.'
        }
      >
        <ActionButton
          label="Starter file"
          button={{ variant: 'text' }}
          action={() => download('settings/reports/starter')}
        />
        {template && <ActionButton label="Download" button={{ variant: 'text' }} action={() => download(PATH)} />}
        {template && (
          <FormDialog
            label="Remove"
            title="Remove the template"
            button={{ variant: 'text' }}
            isDestructive
            text="New Word reports go back to the portal’s own layout."
            submit={() => api.delete(PATH)}
          />
        )}
        <FileButton label={template ? 'Replace' : 'Upload a template'} accept=".docx,.dotx" send={send} />
      </SettingRow>
      <Box sx={{ px: 2, pb: 2, overflowWrap: 'anywhere' }}>
        {refusal && (
          <Alert severity="error">
            <AlertTitle>{refusal.name} was not taken</AlertTitle>
            <Box component="ul" sx={{ m: 0, pl: 2 }}>
              {refusal.problems.map((problem, index) => (
                <li key={index}>{problem}</li>
              ))}
            </Box>
          </Alert>
        )}
        <Placeholders title="Required, alone in a paragraph: where the report goes" names={['report']} />
        <Placeholders title="Text, anywhere in the file" names={REPORT_FIELDS} />
        <Placeholders title="Alone in a paragraph, to put one section somewhere else" names={SECTION_KEYS} />
      </Box>
    </Section>
  );
}

import { FURTHER_TEXTS, isMarkdown } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { REPORT_FIELDS } from '@contract/placeholders';
import { DESIGN_FILES, type DesignFile, type ReportDesign } from '@contract/schemas/report-designs';
import { SECTION_KEYS } from '@contract/schemas/report-types';
import { Alert, AlertTitle, Box, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { dataProvider } from '../../../../dataProvider';
import { ApiFailure } from '../../../../dataProvider/failure';
import { useFindingFields } from '../../../../shared/finding-fields';
import { ActionButton } from '../../../../ui/ActionButton';
import { FileButton } from '../../../../ui/FileButton';
import { QUIET } from '../../../../ui/Rows';
import { dayOf } from '../../../../ui/format';
import { FormDialog } from '../../../../ui/forms/FormDialog';
import { Section } from '../../../../ui/Section';
import { PICTURE_TYPES, SettingRow } from '../../../../ui/settings';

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

const FILES: Record<DesignFile, { title: string; text: string; accept: string }> = {
  artwork: {
    title: t('Cover artwork'),
    text: t('A wide picture fills the top of the cover, and an upright one the whole page.'),
    accept: PICTURE_TYPES,
  },
  letterhead: {
    title: t('Letterhead'),
    text: t('A strip for the top of each page, or a whole sheet to lie behind the text.'),
    accept: PICTURE_TYPES,
  },
  template: {
    title: t('Word template'),
    text: t('Word reports take on its cover, headers and styles. PDFs keep the look above.'),
    accept: '.docx,.dotx',
  },
};

export function DesignFiles({ design }: { design: ReportDesign }): ReactElement {
  const { id } = design;
  const [refusal, setRefusal] = useState<{ name: string; problems: string[] }>();
  const notify = useNotify();
  const fields = useFindingFields()?.filter(({ internal }) => !internal) ?? [];
  const keysOf = (isText: boolean): string[] =>
    fields.flatMap((field) => (isMarkdown(field) === isText ? `finding.${field.key}` : []));

  async function send(kind: DesignFile, file: File): Promise<void> {
    setRefusal(undefined);
    try {
      await dataProvider.call('POST /reportdesigns/:id/file', { id, query: { kind }, file });
      notify(kind === 'template' ? t('The template is in use. Check the Word sample.') : t('The picture is in use.'), {
        type: 'success',
      });
    } catch (error) {
      if (!(error instanceof ApiFailure && Array.isArray(error.body.problems))) throw error;
      setRefusal({ name: file.name, problems: error.body.problems as string[] });
    }
  }

  const starter = (findings: boolean) => () =>
    dataProvider.download('GET /settings/reports/starter', { query: { designId: id, findings } });

  return (
    <Section title={t('Files')} flush>
      {DESIGN_FILES.map((kind) => {
        const [{ title, text, accept }, file, address] = [FILES[kind], design[kind], { id, query: { kind } }];
        return (
          <SettingRow
            key={kind}
            title={title}
            text={
              file
                ? t('{file}, uploaded on {uploadedAt}', { file: file.name, uploadedAt: dayOf(file.uploadedAt) })
                : text
            }
          >
            {file && (
              <ActionButton
                label={t('Download')}
                button={QUIET}
                action={() => dataProvider.download('GET /reportdesigns/:id/file', address)}
              />
            )}
            {file && (
              <FormDialog
                label={t('Remove')}
                title={t('Remove {file}?', { file: file.name })}
                button={QUIET}
                isDestructive
                isFinal
                text={t('Approved reports stay as they are.')}
                submit={() => dataProvider.call('DELETE /reportdesigns/:id/file', address)}
              />
            )}
            <FileButton
              label={file ? t('Replace') : t('Upload')}
              accept={accept}
              send={(chosen) => send(kind, chosen)}
            />
          </SettingRow>
        );
      })}
      <Box sx={{ px: 2, pb: 2, overflowWrap: 'anywhere' }}>
        {refusal && (
          <Alert severity="error">
            <AlertTitle>{t('{refusal} was not taken', { refusal: refusal.name })}</AlertTitle>
            <Box component="ul" sx={{ m: 0, pl: 2 }}>
              {refusal.problems.map((problem, index) => (
                <li key={index}>{problem}</li>
              ))}
            </Box>
          </Alert>
        )}
        <ActionButton label={t('Starter file')} button={QUIET} action={starter(false)} />
        <ActionButton label={t('Starter file with a finding’s layout')} button={QUIET} action={starter(true)} />
        <details>
          <Typography component="summary" sx={{ mt: 1, cursor: 'pointer' }}>
            {t('A template’s placeholders')}
          </Typography>
          <Placeholders title={t('Required, alone in a paragraph: where the report goes')} names={['report']} />
          <Placeholders title={t('Text, anywhere in the file')} names={REPORT_FIELDS} />
          <Placeholders title={t('Alone in a paragraph, to put one section somewhere else')} names={SECTION_KEYS} />
          <Placeholders
            title={t('Each alone in a paragraph, round your own layout of a finding')}
            names={['#findings', '/findings']}
          />
          <Placeholders
            title={t('Text within that layout')}
            names={[...FURTHER_TEXTS.map((key) => `finding.${key}`), ...keysOf(false)]}
          />
          <Placeholders title={t('Alone in a paragraph of that layout')} names={keysOf(true)} />
        </details>
      </Box>
    </Section>
  );
}

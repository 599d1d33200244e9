import { Alert, Button, LinearProgress, Link, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { IMPORT_FORMAT_LABELS } from '@contract/lifecycles/imports';
import type { Import, ImportPreview } from '@contract/records/imports';
import { SEVERITIES, type Severity } from '@contract/severity';
import { listOf } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { useDeleteRecord } from '../../dataProvider/hooks';
import { TEMPLATES } from '../../shared/desk-places';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { Identity } from '../../ui/Identity';
import { Questions, type Answers } from '../../ui/import/Questions';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { RecordPicker } from '../../ui/RecordPicker';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { contentsOf, ImportStatus } from './words';

const isBusy = ({ status }: Import): boolean => status === 'queued' || status === 'running';

function Decide({ row, preview }: { row: Import; preview: ImportPreview }): ReactElement {
  const [customerId, setCustomerId] = useState(row.customerId ?? undefined);
  const [answers, setAnswers] = useState<Answers>({});
  const severities = (answers.severity ?? {}) as Record<string, Severity>;
  const unclear = preview.unclearSeverities;
  return (
    <Section title={t('Before you import')}>
      <Stack spacing={2}>
        <Typography>
          {preview.losses.length === 0 ? t('Nothing in this file is lost.') : t('These do not come along:')}
        </Typography>
        {preview.losses.length > 0 && (
          <Alert severity="warning" sx={{ whiteSpace: 'pre-line' }}>
            {preview.losses.join('\n')}
          </Alert>
        )}
        {preview.fields.length > 0 && (
          <Typography>
            {t('These are kept in finding fields of your own: {fields}.', { fields: listOf(preview.fields) })}
          </Typography>
        )}
        <Typography>{t('What is here already, as from an earlier import, is left alone.')}</Typography>
        {(row.summary?.projects ?? 0) > 0 && (
          <>
            <Typography>
              {t(
                'Projects arrive closed, at their own dates, and alert nobody. Their findings are published to the customer’s users. Unless you choose a customer, each goes to the direct customer of the name in the file, or to a new one.',
              )}
            </Typography>
            <RecordPicker resource="customers" label={t('Customer')} value={customerId} onChange={setCustomerId} />
          </>
        )}
        {unclear.includes('') && (
          <Typography>
            {t('Some entries have no rating. Unless you give one, they are Info and marked as unrated.')}
          </Typography>
        )}
        <Questions
          questions={unclear.map((value) => ({ field: 'severity', value, choices: [...SEVERITIES] }))}
          answers={answers}
          onChange={setAnswers}
        />
        <div>
          <ActionButton
            label={t('Import')}
            button={{ ...MAIN, disabled: unclear.some((value) => value && !Object.hasOwn(severities, value)) }}
            action={() =>
              dataProvider.call('POST /imports/:id/commit', { id: row.id, body: { customerId, severities } })
            }
          />
        </div>
      </Stack>
    </Section>
  );
}

function Outcome({ row: { summary, projects, skipped } }: { row: Import }): ReactElement {
  return (
    <Section title={t('Imported')}>
      <Stack spacing={1} sx={{ alignItems: 'flex-start' }}>
        {skipped > 0 && (
          <Typography>
            {t('{skipped, plural, one {# entry was} other {# entries were}} here already, and left alone.', {
              skipped,
            })}
          </Typography>
        )}
        {projects.map((project) => (
          <RecordLink key={project.id} resource="projects" to={project} />
        ))}
        {[
          [summary?.templates, TEMPLATES, t('Open the templates')] as const,
          [summary?.steps, '/app/checklists', t('Open the checklists')] as const,
        ].map(
          ([count, to, label]) =>
            Boolean(count) && (
              <Button key={to} component={RouterLink} to={to} variant="outlined">
                {label}
              </Button>
            ),
        )}
      </Stack>
    </Section>
  );
}

function ImportView({ row }: { row: Import }): ReactElement {
  const { id, can, preview, progress, left, format } = row;
  const [remove, navigate] = [useDeleteRecord('imports'), useNavigate()];
  const unlisted = (row.summary?.templates ?? 0) - (preview?.contents.length ?? 0);
  return (
    <RecordPage
      title={row.name}
      trail={[
        <Link component={RouterLink} to="/app/imports">
          {t('Move in')}
        </Link>,
      ]}
      status={<ImportStatus state={row.status} />}
      summary={format && `${IMPORT_FORMAT_LABELS[format]}: ${contentsOf(row)}`}
      actions={
        <>
          {can.includes('delete') && (
            <ActionButton label={t('Discard')} action={() => remove(id).then(() => navigate('/app/imports'))} />
          )}
          {can.includes('undo') && (
            <FormDialog
              label={t('Undo the import')}
              text={t(
                'What it made is removed. A template or project that has changed since is left alone, and listed.',
              )}
              submit={() => dataProvider.call('POST /imports/:id/undo', { id })}
              done={t('The import is undone.')}
            />
          )}
        </>
      }
      notices={
        <>
          {row.error && <Alert severity="error">{row.error}</Alert>}
          {left.length > 0 && (
            <Alert severity="info">
              {t('Left as they are, since they have changed: {left}.', { left: listOf(left.map(({ name }) => name)) })}
            </Alert>
          )}
          {isBusy(row) && (
            <LinearProgress
              aria-label={preview ? t('Importing') : t('Reading the file')}
              variant={progress ? 'determinate' : 'indeterminate'}
              value={progress ?? undefined}
            />
          )}
        </>
      }
    >
      {preview && can.includes('commit') && <Decide row={row} preview={preview} />}
      {row.status === 'done' && <Outcome row={row} />}
      {preview && (
        <Section title={t('In the file')} flush>
          {preview.contents.map(({ name, detail }, index) => (
            <Row key={index}>
              <Identity name={name} details={[detail]} />
            </Row>
          ))}
          {unlisted > 0 && (
            <Row>{t('and {unlisted, plural, one {# more template} other {# more templates}}', { unlisted })}</Row>
          )}
        </Section>
      )}
    </RecordPage>
  );
}

export default function ImportPage(): ReactElement {
  return <WithRecord<Import> isBusy={isBusy}>{(row) => <ImportView row={row} />}</WithRecord>;
}

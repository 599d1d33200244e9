import { isMarkdown } from '@contract/finding-fields';
import { Alert, Autocomplete, Card, Link, Stack, TextField } from '@mui/material';
import { Fragment, type ReactElement } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { PLACEHOLDERS } from '@contract/placeholders';
import type { FindingTemplate } from '@contract/schemas/templates';
import { languageName } from '@contract/text';
import { dataProvider } from '../../../dataProvider';
import { useRead } from '../../../dataProvider/hooks';
import { Replaced } from '../../../editor/shared/Replaced';
import { SaveStatus } from '../../../editor/shared/SaveStatus';
import { SharedText } from '../../../editor/shared/SharedText';
import { WithShared } from '../../../editor/shared/WithShared';
import type { SharedForm } from '../../../editor/shared/form';
import { TranslateLink } from '../../../shared/TranslateLink';
import { TEMPLATES } from '../../../shared/desk-places';
import { useFindingFields } from '../../../shared/finding-fields';
import { Facts } from '../../../ui/Facts';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { MoreActions, QUIET } from '../../../ui/MoreActions';
import { RecordPage, WithRecord } from '../../../ui/RecordPage';
import { HistoryButton } from '../../../ui/history/offer';
import { FactFields, nameOf, offered } from '../fields/FactFields';
import { labelWithMarks } from '../fields/OwnFieldInput';
import type { TemplateValues } from '@contract/document-values';
import { RatingFields, TitleField } from '../fields/WordingFields';

const LISTS = [
  { field: 'tags', label: t('Library tags'), help: t('Type a tag and press Enter.') },
  {
    field: 'scannerRules',
    label: t('Scanner rules'),
    help: t('Such as nessus:57608. A result of one of these is worded from this template when it is promoted.'),
  },
  {
    field: 'stepCodes',
    label: t('Steps of checklists'),
    help: t('Such as WSTG-INPV-05. When one of these fails, this template is offered.'),
  },
] as const;

function Editor({ template, form }: { template: FindingTemplate; form: SharedForm<TemplateValues> }): ReactElement {
  const navigate = useNavigate();
  const tags = useRead('GET /findingtemplates/tags').data?.tags ?? [];
  const flagged = useRead('GET /findingtemplates/:id/flagged', { id: template.id }).data?.flagged;
  const { readOnly } = form;
  const shared = { form, readOnly, findingId: null };
  const fields = offered(useFindingFields() ?? [], [form.values]);
  return (
    <RecordPage
      title={form.values.title || t('Template')}
      trail={[
        <Link component={RouterLink} to={TEMPLATES}>
          {t('Finding templates')}
        </Link>,
      ]}
      status={!readOnly && <SaveStatus />}
      notices={flagged?.map(({ term, replacement }) => (
        <Alert key={term} severity="warning">
          {t('“{term}” may belong to a customer. Write {replacement} instead.', { term, replacement })}
        </Alert>
      ))}
      aside={
        <>
          <Facts
            title={t('Filled in on insertion')}
            facts={Object.fromEntries(Object.entries(PLACEHOLDERS).map(([name, meaning]) => [`{{${name}}}`, meaning]))}
          />
          {template.language && (
            <Facts
              title={t('Languages')}
              facts={{
                [t('Written in')]: languageName(template.language),
                ...Object.fromEntries(
                  Object.entries(template.translations).map(([code, { title }]) => [
                    languageName(code),
                    title ?? t('Translated'),
                  ]),
                ),
              }}
            />
          )}
          <MoreActions>
            {!readOnly && <TranslateLink kind="template" id={template.id} />}
            <HistoryButton resource="findingtemplates" id={template.id} />
            {!readOnly && (
              <FormDialog
                label={t('Delete template')}
                isFinal
                button={QUIET}
                text={t('Findings that were made from it stay as they are.')}
                isDestructive
                submit={() =>
                  dataProvider.call('DELETE /findingtemplates/:id', { id: template.id }).then(() => navigate(TEMPLATES))
                }
                done={t('Template deleted.')}
              />
            )}
          </MoreActions>
        </>
      }
    >
      <Stack spacing={2} sx={{ '--sticky-top': '56px' }}>
        <Card sx={{ p: 2, display: 'grid', gap: 1.5, gridTemplateColumns: 'minmax(0, 1fr)' }}>
          <TitleField {...shared} />
          <RatingFields {...shared} />
          <FactFields {...shared} fields={fields} />
          {LISTS.map(({ field, label, help }) => (
            <Fragment key={field}>
              <Replaced {...{ form, field, label }} describe={(list) => list.join(', ')} />
              <Autocomplete
                multiple
                freeSolo
                autoSelect={field !== 'tags'}
                disabled={readOnly}
                options={field === 'tags' ? tags : []}
                value={form.values[field]}
                onChange={(_event, next) => form.set(field, next)}
                renderInput={(input) => (
                  <TextField
                    {...input}
                    label={label}
                    error={field in form.problems}
                    helperText={form.problems[field] ?? help}
                  />
                )}
              />
            </Fragment>
          ))}
        </Card>
        {fields.filter(isMarkdown).map((field) => (
          <SharedText
            key={field.key}
            form={form}
            field={nameOf(field)}
            label={labelWithMarks(field)}
            hint={field.help}
            kind={field.key === 'evidence' ? 'evidence' : 'finding'}
          />
        ))}
      </Stack>
    </RecordPage>
  );
}

export default function TemplateEditor(): ReactElement {
  return (
    <WithRecord<FindingTemplate> resource="findingtemplates">
      {(template) => (
        <WithShared<TemplateValues> name={`template:${template.id}`}>
          {(form) => <Editor {...{ template, form }} />}
        </WithShared>
      )}
    </WithRecord>
  );
}

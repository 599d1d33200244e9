import { Alert, Autocomplete, Card, Link, Stack, TextField } from '@mui/material';
import { Fragment, type ReactElement } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { FINDING_SECTION_LABELS, FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { PLACEHOLDERS } from '@contract/placeholders';
import type { FindingTemplate, FlaggedTerm } from '@contract/schemas/templates';
import { useRead } from '../../../dataProvider/hooks';
import { api } from '../../../dataProvider/http';
import { Conflict } from '../../../ui/autosave/Conflict';
import { SaveStatus } from '../../../ui/autosave/SaveStatus';
import { useAutosave } from '../../../ui/autosave/useAutosave';
import { RichText } from '../../../ui/editor/RichText';
import { Facts } from '../../../ui/Facts';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { MoreActions, QUIET } from '../../../ui/MoreActions';
import { RecordPage, WithRecord } from '../../../ui/RecordPage';
import { TEMPLATE } from '../fields/values';
import { RatingFields, TitleField } from '../fields/WordingFields';
import { TEMPLATES } from '../places';

const LISTS = [
  { field: 'tags', label: 'Tags', help: 'Type a tag and press Enter.' },
  {
    field: 'scannerRules',
    label: 'Scanner rules',
    help: 'Such as nessus:57608. A result of one of these is worded from this template when it is promoted.',
  },
] as const;

function Editor({ template }: { template: FindingTemplate }): ReactElement {
  const form = useAutosave(TEMPLATE, template);
  const navigate = useNavigate();
  const tags = useRead<{ tags: string[] }>('findingtemplates/tags').data?.tags ?? [];
  const flagged = useRead<{ flagged: FlaggedTerm[] }>(`findingtemplates/${template.id}/flagged`).data?.flagged;
  const readOnly = !template.can.includes('edit');
  const shared = { form, readOnly, findingId: null };
  return (
    <RecordPage
      title={form.values.title || 'Template'}
      trail={[
        <Link component={RouterLink} to={TEMPLATES}>
          Finding templates
        </Link>,
      ]}
      status={!readOnly && <SaveStatus />}
      notices={flagged?.map(({ term, replacement }) => (
        <Alert key={term} severity="warning">
          “{term}” may belong to a customer. Write {replacement} instead.
        </Alert>
      ))}
      aside={
        <>
          <Facts
            title="Filled in on insertion"
            facts={Object.fromEntries(Object.entries(PLACEHOLDERS).map(([name, meaning]) => [`{{${name}}}`, meaning]))}
          />
          <MoreActions>
            {!readOnly && (
              <FormDialog
                label="Delete template"
                button={QUIET}
                text="Findings that were made from it stay as they are."
                isDestructive
                submit={() => api.delete(`findingtemplates/${template.id}`).then(() => navigate(TEMPLATES))}
                done="Template deleted."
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
          {LISTS.map(({ field, label, help }) => (
            <Fragment key={field}>
              <Conflict {...{ form, field, label }} describe={(list) => list.join(', ')} />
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
        {FINDING_SECTIONS.map((field) => (
          <Fragment key={field}>
            <Conflict {...{ form, field }} label={FINDING_SECTION_LABELS[field]} />
            <RichText
              label={FINDING_SECTION_LABELS[field]}
              readOnly={readOnly}
              value={form.values[field]}
              onChange={(text) => form.set(field, text)}
              problem={form.problems[field]}
            />
          </Fragment>
        ))}
      </Stack>
    </RecordPage>
  );
}

export default function TemplateEditor(): ReactElement {
  return (
    <WithRecord<FindingTemplate> resource="findingtemplates">{(template) => <Editor template={template} />}</WithRecord>
  );
}

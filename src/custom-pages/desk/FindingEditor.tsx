import { isMarkdown } from '@contract/finding-fields';
import { Alert, Button, Card, Link } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { WRITING_STATE_LABELS } from '@contract/lifecycles/findings';
import { TEAM } from '@contract/roles';
import type { Assessment } from '@contract/schemas/assessments';
import type { Finding } from '@contract/schemas/findings';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { SharedText } from '../../editor/shared/SharedText';
import { WithShared } from '../../editor/shared/WithShared';
import type { SharedForm } from '../../editor/shared/form';
import { saveEverything } from '../../editor/shared/sending';
import { DeleteDraft } from '../../resources/findings/DeleteDraft';
import { reportPath } from '../../shared/desk-places';
import { SeverityChip } from '../../shared/Severity';
import { useFindingFields } from '../../shared/finding-fields';
import { useActsAs } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { MAIN } from '../../ui/forms/FormDialog';
import { MoreActions } from '../../ui/MoreActions';
import { PageHeader } from '../../ui/PageHeader';
import { WithRecord } from '../../ui/RecordPage';
import { StatusChip } from '../../ui/StatusChip';
import { FindingAiButtons } from './assistant/buttons';
import { DeskLayout } from './DeskLayout';
import { DeskText } from './fields/DeskText';
import { FactFields, nameOf, offered } from './fields/FactFields';
import { Locations } from './fields/Locations';
import { labelWithMarks } from './fields/OwnFieldInput';
import { valuesOfFinding, type FindingValues } from '@contract/document-values';
import { RatingFields, TitleField } from './fields/WordingFields';
import { FindingHistory } from './panels/History';
import { SaveAsTemplate } from './templates/SaveAsTemplate';

const NOTES = t('Internal notes, never shown to the customer');

interface EditorProps {
  finding: Finding;
  assessment: Assessment;
  form: SharedForm<FindingValues>;
}

function Editor({ finding, assessment, form }: EditorProps): ReactElement {
  const { id: findingId, can, writing } = finding;
  const { readOnly } = form;
  const shared = { form, findingId, readOnly };
  const hidden = useAll('reporttypes').data?.find(({ id }) => id === assessment.reportTypeId)?.look.hiddenFields;
  const [opened] = useState(() => valuesOfFinding(finding));
  const fields = offered(useFindingFields() ?? [], [opened, form.values], hidden);
  return (
    <>
      <PageHeader
        title={form.values.title || finding.reference}
        trail={[
          finding.customer.name,
          <Link component={RouterLink} to={reportPath(assessment.id)}>
            {assessment.name}
          </Link>,
          finding.reference,
        ]}
        status={
          <>
            <SeverityChip severity={form.values.rating.severity} />
            {writing && (
              <StatusChip label={WRITING_STATE_LABELS[writing]} tone={writing === 'draft' ? 'neutral' : 'success'} />
            )}
          </>
        }
        actions={
          <>
            <Button component={RouterLink} to={`/app/findings/${findingId}`}>
              {t('View finding')}
            </Button>
            {useActsAs()(...TEAM) && <SaveAsTemplate findingId={findingId} />}
            {assessment.can.includes('addFinding') && (
              <Button component={RouterLink} to={`${reportPath(assessment.id)}/findings/new`} variant="outlined">
                {t('New finding')}
              </Button>
            )}
            {can.includes('ready') && (
              <ActionButton
                label={t('Mark ready')}
                button={MAIN}
                action={() =>
                  saveEverything().then(() => dataProvider.call('POST /findings/:id/ready', { id: findingId }))
                }
                done={t('The finding is ready.')}
              />
            )}
          </>
        }
      />
      <DeskLayout {...{ assessment, findingId }} history={<FindingHistory {...shared} />}>
        {readOnly && (
          <Alert severity="info">
            {t('A proofreader can change a finding only while its report is being proofread.')}
          </Alert>
        )}
        {!readOnly && finding.publishedAt && (
          <Alert severity="info">
            {t(
              'The customer reads the published version. Your changes reach them with the next status update or report.',
            )}
          </Alert>
        )}
        <Card sx={{ p: 2, display: 'grid', gap: 1.5, gridTemplateColumns: 'minmax(0, 1fr)' }}>
          <TitleField {...shared} />
          <RatingFields {...shared} />
          <FactFields {...shared} fields={fields} />
          {!readOnly && <FindingAiButtons {...{ form, findingId }} />}
        </Card>
        {fields.filter(isMarkdown).map((field) => (
          <DeskText
            key={field.key}
            field={nameOf(field)}
            label={labelWithMarks(field) + (field.required ? ' *' : '')}
            hint={field.help}
            {...shared}
          />
        ))}
        <Locations {...{ form, finding, readOnly }} />
        <SharedText form={form} field="internalNotes" label={NOTES} />
        {can.includes('delete') && (
          <MoreActions>
            <DeleteDraft finding={finding} leadsTo={reportPath(assessment.id)} />
          </MoreActions>
        )}
      </DeskLayout>
    </>
  );
}

/** A finding can be in several rounds' reports. `?pentest=` picks one, and the latest is the default. */
export default function FindingEditor(): ReactElement {
  const [query] = useSearchParams();
  return (
    <WithRecord<Finding> resource="findings">
      {(finding) => (
        <WithRecord<Assessment> resource="assessments" id={query.get('pentest') ?? finding.assessmentId}>
          {(assessment) => (
            <WithShared<FindingValues> name={`finding:${finding.id}`}>
              {(form) => <Editor {...{ finding, assessment, form }} />}
            </WithShared>
          )}
        </WithRecord>
      )}
    </WithRecord>
  );
}

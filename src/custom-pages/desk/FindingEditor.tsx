import { Alert, Button, Card, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { FINDING_SECTIONS, WRITING_STATE_LABELS } from '@contract/lifecycles/findings';
import { TEAM } from '@contract/roles';
import type { Assessment } from '@contract/schemas/assessments';
import type { Finding } from '@contract/schemas/findings';
import { api } from '../../dataProvider/http';
import { DeleteDraft } from '../../resources/findings/DeleteDraft';
import { useActsAs } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { Conflict } from '../../ui/autosave/Conflict';
import { saveEverything, useAutosave } from '../../ui/autosave/useAutosave';
import { RichText } from '../../ui/editor/RichText';
import { MAIN } from '../../ui/forms/FormDialog';
import { MoreActions } from '../../ui/MoreActions';
import { PageHeader } from '../../ui/PageHeader';
import { WithRecord } from '../../ui/RecordPage';
import { SeverityChip } from '../../ui/Severity';
import { StatusChip } from '../../ui/StatusChip';
import { FindingAiButtons } from '../ai/editor/buttons';
import { DeskLayout } from './DeskLayout';
import { DeskText } from './fields/DeskText';
import { Locations } from './fields/Locations';
import { FINDING } from './fields/values';
import { RatingFields, TitleField } from './fields/WordingFields';
import { FindingHistory } from './panels/History';
import { reportPath } from './places';
import { SaveAsTemplate } from './templates/SaveAsTemplate';

const NOTES = 'Internal notes, never shown to the customer';

function Editor({ finding, assessment }: { finding: Finding; assessment: Assessment }): ReactElement {
  const { id: findingId, can, writing } = finding;
  const form = useAutosave(FINDING, finding);
  const readOnly = !can.includes('edit');
  const shared = { form, findingId, readOnly };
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
              View finding
            </Button>
            {useActsAs()(...TEAM) && <SaveAsTemplate findingId={findingId} />}
            {assessment.can.includes('addFinding') && (
              <Button component={RouterLink} to={`${reportPath(assessment.id)}/findings/new`} variant="outlined">
                New finding
              </Button>
            )}
            {can.includes('ready') && (
              <ActionButton
                label="Mark ready"
                button={MAIN}
                action={() => saveEverything().then(() => api.post(`findings/${findingId}/ready`))}
                done="The finding is ready."
              />
            )}
          </>
        }
      />
      <DeskLayout {...{ assessment, findingId }} history={<FindingHistory {...shared} />}>
        {readOnly && (
          <Alert severity="info">A proofreader can change a finding only while its report is being proofread.</Alert>
        )}
        {!readOnly && finding.publishedAt && (
          <Alert severity="info">
            The customer reads the published version. Your changes reach them with the next status update or report.
          </Alert>
        )}
        <Card sx={{ p: 2, display: 'grid', gap: 1.5, gridTemplateColumns: 'minmax(0, 1fr)' }}>
          <TitleField {...shared} />
          <RatingFields {...shared} />
          {!readOnly && <FindingAiButtons {...{ form, findingId }} />}
        </Card>
        {FINDING_SECTIONS.map((field) => (
          <DeskText key={field} field={field} {...shared} />
        ))}
        <Locations {...{ form, finding, readOnly }} />
        <Conflict form={form} field="internalNotes" label="Internal notes" />
        <RichText
          label={NOTES}
          readOnly={readOnly}
          value={form.values.internalNotes}
          onChange={(text) => form.set('internalNotes', text)}
          problem={form.problems.internalNotes}
        />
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
          {(assessment) => <Editor {...{ finding, assessment }} />}
        </WithRecord>
      )}
    </WithRecord>
  );
}

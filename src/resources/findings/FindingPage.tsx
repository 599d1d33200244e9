import { Alert, Box, Button, Card, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { FINDING_SECTION_LABELS, FINDING_SECTIONS, OPEN_STATUSES } from '@contract/lifecycles/findings';
import type { Finding } from '@contract/schemas/findings';
import { api } from '../../dataProvider/http';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { dateOrBlank, dayOf } from '../../ui/format';
import { MAIN } from '../../ui/forms/FormDialog';
import { Markdown } from '../../ui/Markdown';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { SeverityChip } from '../../ui/Severity';
import { useIsAtLeast } from '../../ui/useIsAtLeast';
import { FindingTickets } from '../integrations/FindingTickets';
import { FindingRetests } from '../retests/FindingRetests';
import { RecordRetest } from '../retests/RecordRetest';
import { Comments } from './Comments';
import { DeleteDraft } from './DeleteDraft';
import { AcceptRisk, Assign, MarkWrong, RequestRetest } from './FindingActions';
import { Deadline, FindingStatus, Status } from './FindingTable';
import { History } from './History';
import { MarkReady } from './MarkReady';

function FindingText({ finding }: { finding: Finding }): ReactElement {
  const written = FINDING_SECTIONS.filter((section) => finding[section].trim());
  return (
    <Card sx={{ p: { xs: 2, sm: 3 } }}>
      <Stack spacing={3.5}>
        {written.length === 0 && <Typography color="textSecondary">Nothing has been written yet.</Typography>}
        {written.map((section) => (
          <section key={section}>
            <Typography variant="h2" sx={{ mb: 1 }}>
              {FINDING_SECTION_LABELS[section]}
            </Typography>
            <Markdown text={finding[section]} />
          </section>
        ))}
      </Stack>
    </Card>
  );
}

function Locations({ finding: { locations, status } }: { finding: Finding }): ReactElement {
  const fixed = locations.filter((location) => location.status === 'fixed').length;
  const progress = fixed > 0 && (
    <Typography color="textSecondary">
      {fixed} of {locations.length} fixed
    </Typography>
  );
  return (
    <Section title="Locations" actions={progress} flush>
      {locations.map((location) => (
        <Row key={location.id} actions={status !== 'false-positive' && <Status state={location.status} />}>
          <span>
            <strong>{location.asset.name}</strong> {location.place}
          </span>
        </Row>
      ))}
    </Section>
  );
}

/** On a narrow screen the facts come after the whole text, so the ones to act on are repeated under the title. */
function briefOf({ cvssScore, status, dueOn, overdue, assignee }: Finding): string {
  const isDue = dueOn && OPEN_STATUSES.includes(status);
  return [
    cvssScore !== null && `CVSS ${cvssScore.toFixed(1)}`,
    isDue && `${overdue ? 'Was due on' : 'Fix by'} ${dateOrBlank(dueOn)}`,
    assignee && `With ${assignee.name}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function FindingView({ finding }: { finding: Finding }): ReactElement {
  const { id, cvssScore, cvssVector, cwe, assessment, can, acceptedUntil } = finding;
  const isStaff = useSession().user.accountType === 'staff';
  const isWaiting = finding.status === 'retest-requested';
  const retests = can.includes('comment') && <FindingRetests findingId={id} />;
  return (
    <RecordPage
      title={finding.title}
      trail={[
        isStaff && <RecordLink resource="customers" to={finding.customer} />,
        finding.project.name !== assessment?.name && <RecordLink resource="projects" to={finding.project} />,
        assessment && <RecordLink resource="assessments" to={assessment} />,
        finding.reference,
      ]}
      status={
        <>
          <SeverityChip severity={finding.severity} />
          <FindingStatus finding={finding} />
        </>
      }
      summary={useIsAtLeast('md') ? undefined : briefOf(finding)}
      actions={
        <>
          <Button component={Link} to={`/app/ai/findings/${id}`} variant="outlined">
            Explain
          </Button>
          {can.includes('assign') && <Assign ids={[id]} assigneeId={finding.assigneeId} />}
          {can.includes('accept') && <AcceptRisk ids={[id]} />}
          {can.includes('requestRetest') && !isStaff && <RequestRetest ids={[id]} button={MAIN} />}
          {finding.can.includes('ready') && <MarkReady id={id} />}
          {finding.can.includes('edit') && (
            <Button
              component={Link}
              to={`/app/ai/editor/findings/${id}`}
              variant={can.includes('recordRetest') ? 'outlined' : 'contained'}
            >
              Edit finding
            </Button>
          )}
          {can.includes('recordRetest') && <RecordRetest finding={finding} button={MAIN} />}
        </>
      }
      notices={
        <>
          {acceptedUntil && (
            <Alert severity="info">This risk is accepted. The finding reopens on {dateOrBlank(acceptedUntil)}.</Alert>
          )}
          {finding.hasUnpublishedChanges && (
            <Alert severity="info">
              This text has changed since it was published. The customer still reads the published version.
            </Alert>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title="Rating"
            facts={{
              CVSS: cvssScore?.toFixed(1),
              Vector: cvssVector && (
                <Box component="code" sx={{ fontSize: 12 }}>
                  {cvssVector}
                </Box>
              ),
              Adjusted: finding.severityReason,
              Category: finding.category,
              Weakness: cwe && `CWE-${cwe}`,
            }}
          />
          <Facts
            title="Fixing"
            facts={{
              Published: dayOf(finding.publishedAt) || 'Not yet',
              'Fix by': finding.dueOn && <Deadline of={finding} />,
              Assignee: finding.assignee?.name,
            }}
          />
          <History findingId={id} />
          <MoreActions>
            {can.includes('requestRetest') && isStaff && <RequestRetest ids={[id]} button={QUIET} />}
            {can.includes('delete') ? (
              <DeleteDraft finding={finding} leadsTo={`/app/assessments/${finding.assessmentId}`} />
            ) : (
              can.includes('markWrong') && <MarkWrong ids={[id]} button={QUIET} />
            )}
            {can.includes('restore') && (
              <ActionButton
                label="Restore finding"
                button={QUIET}
                action={() => api.post(`findings/${id}/restore`)}
                done="Finding restored."
              />
            )}
          </MoreActions>
        </>
      }
    >
      {isWaiting && retests}
      <FindingText finding={finding} />
      {finding.locations.length > 0 && <Locations finding={finding} />}
      {finding.publishedAt && can.includes('comment') && <FindingTickets findingId={id} />}
      {!isWaiting && retests}
      {finding.internalNotes && (
        <Section title="Internal notes, never shown to the customer">
          <Markdown text={finding.internalNotes} />
        </Section>
      )}
      {can.includes('comment') && <Comments finding={finding} />}
    </RecordPage>
  );
}

export default function FindingPage(): ReactElement {
  return <WithRecord<Finding>>{(finding) => <FindingView finding={finding} />}</WithRecord>;
}

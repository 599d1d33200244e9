import { BUILT_IN_FIELDS, cwesInWords, isMarkdown, markdownOf, valueInWords } from '@contract/finding-fields';
import { Alert, Box, Button, Card, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { formatScore } from '@contract/numbers';
import type { Finding } from '@contract/schemas/findings';
import { dataProvider } from '../../dataProvider';
import { SeverityChip } from '../../shared/Severity';
import { useFindingFields } from '../../shared/finding-fields';
import { useFirmWords } from '../../shared/firm-words';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { WithTabs } from '../../ui/RecordTabs';
import { dateOrBlank, dayOf } from '../../ui/format';
import { MAIN } from '../../ui/forms/FormDialog';
import { Markdown } from '../../ui/Markdown';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { useIsAtLeast } from '../../ui/useIsAtLeast';
import { FindingTickets } from '../integrations/FindingTickets';
import { Comments } from './Comments';
import { Controls } from './Controls';
import { DeleteDraft } from './DeleteDraft';
import { AskForTime, WaitingExtension } from './Extensions';
import { AcceptRisk, Assign, MarkWrong, RequestRetest } from './FindingActions';
import { FindingRetests } from './FindingRetests';
import { Deadline, FindingStatus, Status } from './FindingTable';
import { History } from './History';
import { MarkReady } from './MarkReady';
import { RecordRetest } from './RecordRetest';

const labelOf = ({ label, internal }: { label: string; internal?: boolean }): string =>
  internal ? `${label} (internal)` : label;

function FindingText({ finding }: { finding: Finding }): ReactElement {
  const written = (useFindingFields() ?? BUILT_IN_FIELDS).filter(
    (field) => isMarkdown(field) && markdownOf(finding, field).trim(),
  );
  return (
    <Card sx={{ p: { xs: 2, sm: 3 } }}>
      <Stack spacing={3.5}>
        {written.length === 0 && <Typography color="textSecondary">{t('Nothing has been written yet.')}</Typography>}
        {written.map((field) => (
          <section key={field.key}>
            <Typography variant="h2" sx={{ mb: 1 }}>
              {labelOf(field)}
            </Typography>
            <Markdown text={markdownOf(finding, field)} />
          </section>
        ))}
      </Stack>
    </Card>
  );
}

function Locations({ finding: { locations, status } }: { finding: Finding }): ReactElement {
  const fixed = locations.filter((location) => location.status === 'fixed').length;
  const progress = fixed > 0 && (
    <Typography color="textSecondary">{t('{fixed} of {count} fixed', { fixed, count: locations.length })}</Typography>
  );
  return (
    <Section title={t('Locations')} actions={progress} flush>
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
function briefOf({ cvssScore, status, dueOn, overdue, assignee, acceptedUntil }: Finding): string {
  const isDue = dueOn && !acceptedUntil && OPEN_STATUSES.includes(status);
  return [
    cvssScore !== null && `CVSS ${formatScore(cvssScore)}`,
    isDue && `${overdue ? t('Was due on') : t('Fix by')} ${dateOrBlank(dueOn)}`,
    assignee && t('With {assignee}', { assignee: assignee.name }),
  ]
    .filter(Boolean)
    .join(' · ');
}

function FindingView({ finding }: { finding: Finding }): ReactElement {
  const said = useFirmWords();
  const { id, cvssScore, cvssVector, assessment, can, acceptedUntil } = finding;
  const facts = (useFindingFields() ?? BUILT_IN_FIELDS).flatMap((field) => {
    const builtIn = { category: said(finding.category), cwe: cwesInWords(finding) }[field.key];
    return isMarkdown(field)
      ? []
      : [[labelOf(field), builtIn ?? valueInWords(field, finding.custom[field.key])] as const];
  });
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
            {t('Explain')}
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
              {t('Edit finding')}
            </Button>
          )}
          {can.includes('recordRetest') && <RecordRetest finding={finding} button={MAIN} />}
        </>
      }
      notices={
        <>
          <WaitingExtension finding={finding} />
          {acceptedUntil && (
            <Alert severity="info">
              {t('This risk is accepted. The finding reopens on {acceptedUntil}.', {
                acceptedUntil: dateOrBlank(acceptedUntil),
              })}
            </Alert>
          )}
          {finding.hasUnpublishedChanges && (
            <Alert severity="info">
              {t('This text has changed since it was published. The customer still reads the published version.')}
            </Alert>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title={t('Rating')}
            facts={{
              CVSS: formatScore(cvssScore),
              [t('Vector')]: cvssVector && (
                <Box component="code" sx={{ fontSize: 12 }}>
                  {cvssVector}
                </Box>
              ),
              [t('Adjusted')]: finding.severityReason,
              ...Object.fromEntries(facts.filter(([, value]) => value)),
            }}
          />
          <Facts
            title={t('Fixing')}
            facts={{
              [t('Published')]: dayOf(finding.publishedAt) || t('Not yet'),
              [t('Fix by')]: finding.dueOn && <Deadline of={finding} />,
              [t('Assignee')]: finding.assignee?.name,
            }}
          />
          <AskForTime finding={finding} />
          <Controls finding={finding} />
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
                label={t('Restore finding')}
                button={QUIET}
                action={() => dataProvider.call('POST /findings/:id/restore', { id })}
                done={t('Finding restored.')}
              />
            )}
          </MoreActions>
        </>
      }
    >
      <WithTabs of="findings" record={finding}>
        {isWaiting && retests}
        <FindingText finding={finding} />
        {finding.locations.length > 0 && <Locations finding={finding} />}
        {finding.publishedAt && can.includes('comment') && <FindingTickets findingId={id} />}
        {!isWaiting && retests}
        {finding.internalNotes && (
          <Section title={t('Internal notes, never shown to the customer')}>
            <Markdown text={finding.internalNotes} />
          </Section>
        )}
        {can.includes('comment') && <Comments finding={finding} />}
      </WithTabs>
    </RecordPage>
  );
}

export default function FindingPage(): ReactElement {
  return <WithRecord<Finding>>{(finding) => <FindingView finding={finding} />}</WithRecord>;
}

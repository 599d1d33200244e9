import { Alert, Box, Button, Card, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { FINDING_SECTION_LABELS, FINDING_SECTIONS } from '@contract/lifecycles/findings';
import type { Finding } from '@contract/schemas/findings';
import { Facts } from '../../ui/Facts';
import { dateOrBlank, dayOf } from '../../ui/format';
import { Markdown } from '../../ui/Markdown';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Section } from '../../ui/Section';
import { SeverityChip } from '../../ui/Severity';
import { FindingStatus } from './FindingTable';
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

function FindingView({ finding }: { finding: Finding }): ReactElement {
  const { id, cvssScore, cvssVector, cwe, locations, assessment } = finding;
  return (
    <RecordPage
      title={finding.title}
      trail={[
        <RecordLink resource="projects" to={finding.project} />,
        assessment && <RecordLink resource="assessments" to={assessment} />,
        finding.reference,
      ]}
      status={
        <>
          <SeverityChip severity={finding.severity} />
          <FindingStatus finding={finding} />
        </>
      }
      actions={
        <>
          {finding.can.includes('ready') && <MarkReady id={id} />}
          {finding.can.includes('edit') && (
            <Button component={Link} to={`/app/ai/editor/findings/${id}`} variant="contained">
              Edit finding
            </Button>
          )}
        </>
      }
      notices={
        finding.hasUnpublishedChanges && (
          <Alert severity="info">
            This text has changed since it was published. The customer still reads the published version.
          </Alert>
        )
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
            title="Dates"
            facts={{ Published: dayOf(finding.publishedAt) || 'Not yet', 'Fix by': dateOrBlank(finding.dueOn) }}
          />
        </>
      }
    >
      <FindingText finding={finding} />
      {locations.length > 0 && (
        <Section title="Locations">
          <Box component="ul" sx={{ m: 0, pl: 2.5, overflowWrap: 'anywhere' }}>
            {locations.map((location) => (
              <li key={location.id}>
                <strong>{location.asset.name}</strong> {location.place}
              </li>
            ))}
          </Box>
        </Section>
      )}
      {finding.internalNotes && (
        <Section title="Internal notes, never shown to the customer">
          <Markdown text={finding.internalNotes} />
        </Section>
      )}
    </RecordPage>
  );
}

export default function FindingPage(): ReactElement {
  return <WithRecord<Finding>>{(finding) => <FindingView finding={finding} />}</WithRecord>;
}

import { Box, Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { FINDING_STATUS_LABELS, OPEN_STATUSES } from '@contract/lifecycles/findings';
import type { Finding } from '@contract/schemas/findings';
import { SeverityChip } from '../../../shared/Severity';
import { Markdown } from '../../../ui/Markdown';
import { RecordLink } from '../../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../../ui/RecordPage';
import { Section } from '../../../ui/Section';
import { WithReply } from '../../../ui/settings';
import { Conversation } from './Conversation';
import { SIDE_BY_SIDE } from './layout';

const HEADINGS = [
  ['description', t('What is wrong')],
  ['impact', t('Why it matters')],
  ['remediation', t('How to fix it')],
] as const;

function TestersWords({ finding }: { finding: Finding }): ReactElement {
  const written = HEADINGS.filter(([field]) => finding[field].trim());
  return (
    <Section title={t('In the testers’ words')}>
      <Stack spacing={2.5}>
        {written.length === 0 && (
          <Typography color="textSecondary">{t('This finding has no description yet.')}</Typography>
        )}
        {written.map(([field, heading]) => (
          <div key={field}>
            <Typography variant="h3" sx={{ mb: 0.5 }}>
              {heading}
            </Typography>
            <Markdown text={finding[field]} />
          </div>
        ))}
      </Stack>
    </Section>
  );
}

function Explained({ finding }: { finding: Finding }): ReactElement {
  const { id, status, dueOn, overdue } = finding;
  const deadline =
    dueOn &&
    OPEN_STATUSES.includes(status) &&
    (overdue
      ? t('Fix by {dueOn}, overdue', { dueOn: formatDate(dueOn) })
      : t('Fix by {dueOn}', { dueOn: formatDate(dueOn) }));
  return (
    <RecordPage
      title={finding.title}
      trail={[<RecordLink resource="projects" to={finding.project} />, finding.reference, t('Explained')]}
      status={<SeverityChip severity={finding.severity} />}
      summary={[finding.publishedAt && FINDING_STATUS_LABELS[status], deadline].filter(Boolean).join(' · ')}
      actions={
        <Button component={Link} to={`/app/findings/${id}`} variant="outlined">
          {t('View finding and evidence')}
        </Button>
      }
    >
      <Box sx={SIDE_BY_SIDE}>
        <TestersWords finding={finding} />
        <WithReply read="GET /findings/:id/ai" id={id}>
          {({ ai }) => (
            <Conversation
              ai={ai}
              title={t('Explanation and questions')}
              endpoint={{ name: 'POST /findings/:id/questions', id }}
              about={t('A model can explain this finding for whoever must fix it, and answer questions from its text.')}
              opening={t('Explain this finding')}
              example={t('How do I check that the fix works?')}
            />
          )}
        </WithReply>
      </Box>
    </RecordPage>
  );
}

export default function ExplainedFinding(): ReactElement {
  return <WithRecord<Finding> resource="findings">{(finding) => <Explained finding={finding} />}</WithRecord>;
}

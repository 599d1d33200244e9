import { Box, Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { RankedFinding } from '@contract/schemas/ai';
import type { Project } from '@contract/schemas/projects';
import { valueLabel } from '@contract/words/values';
import { SeverityChip } from '../../../shared/Severity';
import { EmptyState } from '../../../ui/EmptyState';
import { Identity } from '../../../ui/Identity';
import { RecordLink } from '../../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../../ui/RecordPage';
import { QUIET, Row } from '../../../ui/Rows';
import { Section } from '../../../ui/Section';
import { WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';
import { Conversation } from './Conversation';
import { SIDE_BY_SIDE } from './layout';

const PAGE = 10;

function Ranking({ ranking }: { ranking: RankedFinding[] }): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  return (
    <Section title={t('What to fix first')} flush>
      {ranking.length === 0 ? (
        <EmptyState title={t('Nothing to fix')} text={t('This project has no open findings.')} />
      ) : (
        <Typography color="textSecondary" sx={{ px: 2, py: 1.5, borderBottom: 1, borderColor: 'divider' }}>
          {t(
            'Open findings, ranked by severity, then asset criticality, then deadline. No model has a part in this order.',
          )}
        </Typography>
      )}
      {ranking.slice(0, limit).map(({ id, reference, title, severity, criticality, dueOn, overdue }, index) => (
        <Row
          key={id}
          actions={
            <>
              {overdue && <StatusChip label={t('Overdue')} tone="error" />}
              <SeverityChip severity={severity} />
              <Button
                {...QUIET}
                component={Link}
                to={`/app/ai/findings/${id}`}
                aria-label={t('Explain {reference}', { reference })}
              >
                {t('Explain')}
              </Button>
            </>
          }
        >
          <Typography color="textSecondary" sx={{ minWidth: 20, flexShrink: 0 }}>
            {index + 1}
          </Typography>
          <Identity
            name={title}
            to={`/app/findings/${id}`}
            details={[
              reference,
              criticality && t('{criticality} asset criticality', { criticality: valueLabel(criticality) }),
              dueOn && t('Fix by {dueOn}', { dueOn: formatDate(dueOn) }),
            ]}
          />
        </Row>
      ))}
      {ranking.length > limit && (
        <Button sx={{ m: 1 }} onClick={() => setLimit(limit * 3)}>
          {t('Show more of the {count}', { count: ranking.length })}
        </Button>
      )}
    </Section>
  );
}

function Briefing({ projectId }: { projectId: string }): ReactElement {
  return (
    <WithReply read="GET /projects/:id/briefing" id={projectId}>
      {({ ai, findingCount, ranking }) => (
        <Box sx={SIDE_BY_SIDE}>
          <Ranking ranking={ranking} />
          {findingCount > 0 && (
            <Conversation
              ai={ai}
              title={t('Briefing and questions')}
              endpoint={{ name: 'POST /projects/:id/questions', id: projectId }}
              about={t(
                'A model can say what to fix first and why, and answer questions from the findings that you may see.',
              )}
              opening={ranking.length > 0 ? t('Write the briefing') : undefined}
              example={t('Which of these can one change fix?')}
            />
          )}
        </Box>
      )}
    </WithReply>
  );
}

export default function ProjectBriefing(): ReactElement {
  return (
    <WithRecord<Project> resource="projects">
      {(project) => (
        <RecordPage
          title={project.name}
          trail={[<RecordLink resource="customers" to={project.customer} />, t('Briefing')]}
          actions={
            <Button component={Link} to={`/app/projects/${project.id}`} variant="outlined">
              {t('View project')}
            </Button>
          }
        >
          {project.openFindings ? (
            <Briefing projectId={project.id} />
          ) : (
            <EmptyState title={t('No briefing for you')} text={t('This project’s results are not shared with you.')} />
          )}
        </RecordPage>
      )}
    </WithRecord>
  );
}

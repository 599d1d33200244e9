import { Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList } from 'react-admin';
import type { ChatHeading } from '@contract/chat';
import { t } from '@contract/i18n';
import type { Finding } from '@contract/schemas/findings';
import { SeverityChip } from '../../shared/Severity';
import { Facts } from '../../ui/Facts';
import { RecordLink } from '../../ui/RecordLink';
import { Section } from '../../ui/Section';

const SHOWN = 8;

function OpenFindings({ projectId }: { projectId: string }): ReactElement {
  const { data = [], total = 0 } = useGetList<Finding>('findings', {
    filter: { projectId, status: ['open', 'retest-requested'] },
    sort: { field: 'severity', order: 'DESC' },
    pagination: { page: 1, perPage: SHOWN },
  });
  return (
    <Section title={t('Open findings')}>
      <Stack spacing={1.5}>
        {total === 0 && <Typography color="textSecondary">{t('None.')}</Typography>}
        {data.map(({ id, title, reference, severity, publishedAt }) => (
          <div key={id}>
            <RecordLink resource="findings" to={{ id, name: title }} />
            <Box sx={{ typography: 'caption', color: 'text.secondary', mt: 0.25 }}>
              <SeverityChip severity={severity} /> {reference}
              {!publishedAt && ` · ${t('not yet published')}`}
            </Box>
          </div>
        ))}
        {total > SHOWN && (
          <Typography color="textSecondary">{t('And {total} more.', { total: total - SHOWN })}</Typography>
        )}
      </Stack>
    </Section>
  );
}

export function ChatFacts({
  chat: { startedBy, company, customerId, project },
}: {
  chat: Pick<ChatHeading, 'startedBy' | 'company' | 'customerId' | 'project'>;
}): ReactElement {
  const facts = {
    [t('Asked by')]: startedBy.name,
    [customerId ? t('Customer') : t('Partner')]: (
      <RecordLink resource={customerId ? 'customers' : 'partners'} to={company} />
    ),
    [t('Project')]: project && <RecordLink resource="projects" to={project} />,
  };
  return <Facts facts={facts} />;
}

/** Whom and what a chat is about. Whoever may answer a project's chat may read its findings. */
export function ChatContext({ chat }: { chat: ChatHeading }): ReactElement {
  return (
    <Stack spacing={2}>
      <Section title={t('About')}>
        <ChatFacts chat={chat} />
      </Section>
      {chat.projectId && <OpenFindings projectId={chat.projectId} />}
    </Stack>
  );
}

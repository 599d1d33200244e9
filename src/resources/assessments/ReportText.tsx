import { Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import { REPORT_TEXT_FIELDS, REPORT_TEXT_LABELS } from '@contract/schemas/desk';
import { Markdown } from '../../ui/Markdown';
import { Section } from '../../ui/Section';
import { useSections } from './outline';

export function ReportText({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, can } = assessment;
  const written = useSections(id)?.filter(({ shown, isStandard, text }) => shown && !isStandard && text) ?? [];
  const edit = can.includes('edit') && (
    <Button component={Link} to={`/app/ai/editor/pentests/${id}`} variant="outlined">
      {t('Edit text')}
    </Button>
  );
  return (
    <Section title={t('Report text')} actions={edit}>
      <Stack spacing={3}>
        {REPORT_TEXT_FIELDS.map((field) => (
          <div key={field}>
            <Typography variant="h3" sx={{ mb: 1 }}>
              {REPORT_TEXT_LABELS[field]}
            </Typography>
            {assessment[field] ? (
              <Markdown text={assessment[field]} />
            ) : (
              <Typography color="textSecondary">{t('Not written. The report leaves it out.')}</Typography>
            )}
          </div>
        ))}
        {written.map(({ key, title, text }) => (
          <div key={key}>
            <Typography variant="h3" sx={{ mb: 1 }}>
              {title}
            </Typography>
            <Markdown text={text} />
          </div>
        ))}
      </Stack>
    </Section>
  );
}

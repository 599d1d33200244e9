import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { RecordedAnswer } from '@contract/schemas/catalog';
import { Section } from '../ui/Section';

interface Answered {
  name: string;
  days?: number;
  answers: Omit<RecordedAnswer, 'days'>[];
}

export function ScopingAnswers({ services }: { services: Answered[] }): ReactElement[] {
  return services.map(({ name, days, answers }, index) => (
    <Section
      key={index}
      title={days ? `${name}, ${t('{count, plural, one {# day} other {# days}}', { count: days })}` : name}
    >
      {answers.length === 0 && <Typography color="textSecondary">{t('No scoping answers were given.')}</Typography>}
      {answers.map(({ questionId, question, label }) => (
        <Typography key={questionId} sx={{ py: 0.25, overflowWrap: 'anywhere' }}>
          {question} <strong>{label}</strong>
        </Typography>
      ))}
    </Section>
  ));
}

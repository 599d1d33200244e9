import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { RecordedAnswer } from '@contract/schemas/catalog';
import { countOf } from '@contract/text';
import { Section } from '../ui/Section';

interface Answered {
  name: string;
  days?: number;
  answers: Omit<RecordedAnswer, 'days'>[];
}

export function ScopingAnswers({ services }: { services: Answered[] }): ReactElement[] {
  return services.map(({ name, days, answers }, index) => (
    <Section key={index} title={days ? `${name}, ${countOf(days, 'day')}` : name}>
      {answers.length === 0 && <Typography color="textSecondary">No scoping answers were given.</Typography>}
      {answers.map(({ questionId, question, label }) => (
        <Typography key={questionId} sx={{ py: 0.25, overflowWrap: 'anywhere' }}>
          {question} <strong>{label}</strong>
        </Typography>
      ))}
    </Section>
  ));
}

import { Button, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { answerProblem } from '@contract/pricing';
import type { Answer, Question } from '@contract/schemas/catalogue';
import type { QuoteInput } from '@contract/schemas/quotes';
import { useAll } from '../../dataProvider/hooks';
import { Text } from '../../ui/forms/inputs';
import { Section } from '../../ui/Section';

export type QuoteValues = QuoteInput & { customerId: string; version?: number };

export const useQuestions = (serviceId: string): Question[] =>
  useAll<Question>(`services/${serviceId}/questions`).data ?? [];

function AnswerInput({ question, source }: { question: Question; source: string }): ReactElement {
  const props = {
    source,
    label: question.text,
    helperText: question.help || undefined,
    isRequired: question.required,
    validate: (answer: Answer | null) => answerProblem(question, answer),
  };
  switch (question.type) {
    case 'number':
      return <NumberInput {...props} min={0} step={1} />;
    case 'boolean':
      return <BooleanInput {...props} isRequired={false} />;
    case 'choice':
      return <SelectInput {...props} choices={question.choices} optionValue="value" optionText="label" />;
    case 'text':
      return <Text {...props} multiline />;
  }
}

export function LineInputs({
  index,
  serviceId,
  name,
  onRemove,
}: {
  index: number;
  serviceId: string;
  name: string;
  onRemove: () => void;
}): ReactElement {
  return (
    <Section
      title={name}
      actions={
        <Button size="small" onClick={onRemove}>
          Remove
        </Button>
      }
    >
      <Stack spacing={1.5}>
        {useQuestions(serviceId).map((question) => (
          <AnswerInput key={question.id} question={question} source={`lines.${index}.answers.${question.id}`} />
        ))}
      </Stack>
    </Section>
  );
}

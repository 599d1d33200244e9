import CloseIcon from '@mui/icons-material/CloseOutlined';
import { Box, Button, IconButton } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { useFieldArray, useWatch } from 'react-hook-form';
import type { Question } from '@contract/schemas/catalog';
import { useCreateRecord, useDeleteRecord } from '../../dataProvider/hooks';
import { choicesOf } from '../../ui/format';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { QUIET } from '../../ui/MoreActions';

export const TYPE_LABELS: Record<Question['type'], string> = {
  number: 'Number',
  boolean: 'Yes or no',
  choice: 'Choice',
  text: 'Text',
};

function Choices(): ReactElement {
  const { fields, append, remove } = useFieldArray<Question, 'choices'>({ name: 'choices' });
  // A choice's value outlives any rewording of it, so that last term's answers still name it.
  const add = (): void => append({ value: Date.now().toString(36), label: '', days: 0 });
  return (
    <div>
      {fields.map(({ id }, index) => (
        <Box
          key={id}
          sx={{ display: 'grid', gap: 1, mb: 1, alignItems: 'start', gridTemplateColumns: '1fr 104px auto' }}
        >
          <Text source={`choices.${index}.label`} label={`Choice ${index + 1}`} validate={REQUIRED} />
          <NumberInput source={`choices.${index}.days`} label="Adds days" validate={REQUIRED} min={0} />
          <IconButton aria-label={`Remove choice ${index + 1}`} onClick={() => remove(index)}>
            <CloseIcon fontSize="small" />
          </IconButton>
        </Box>
      ))}
      <Button size="small" onClick={add}>
        Add a choice
      </Button>
    </div>
  );
}

function QuestionInputs(): ReactElement {
  const type = useWatch<Question, 'type'>({ name: 'type' });
  return (
    <>
      <Text source="text" label="Question" validate={REQUIRED} autoFocus />
      <Text source="help" label="Help for whoever asks it" multiline />
      <InputRow>
        <SelectInput source="type" label="Answer" choices={choicesOf(TYPE_LABELS)} validate={REQUIRED} />
        {(type === 'number' || type === 'boolean') && (
          <NumberInput
            source="daysPerUnit"
            label={type === 'number' ? 'Days added for each' : 'Days added for a yes'}
            validate={REQUIRED}
            min={0}
          />
        )}
      </InputRow>
      {type === 'choice' && <Choices />}
      <BooleanInput source="required" label="Must be answered" />
    </>
  );
}

const stored = (question: Question): Question => ({
  ...question,
  choices: question.type === 'choice' ? question.choices : [],
});

export function NewQuestion({ serviceId }: { serviceId: string }): ReactElement {
  const create = useCreateRecord('questions');
  return (
    <FormDialog<Question>
      label="Add question"
      button={SMALL}
      initial={{ type: 'number', daysPerUnit: 0.5, required: true, choices: [] }}
      submit={(question) => create(stored(question), `services/${serviceId}`)}
      draft={`new-question:${serviceId}`}
      done="Question added."
    >
      <QuestionInputs />
    </FormDialog>
  );
}

export function QuestionActions({ question }: { question: Question }): ReactElement {
  const save = useSave<Question>('questions');
  const remove = useDeleteRecord('questions');
  const text = 'Quotes that were sent keep their questions, answers and prices.';
  return (
    <span>
      <FormDialog<Question>
        label="Edit"
        button={QUIET}
        title="Edit question"
        text={text}
        submitLabel="Save"
        initial={question}
        submit={(values, base) => save(stored(values), base)}
        draft={question.id}
        done="Question saved."
      >
        <QuestionInputs />
      </FormDialog>
      <FormDialog
        label="Delete"
        isFinal
        button={QUIET}
        title={`Delete “${question.text}”`}
        text={text}
        isDestructive
        submit={() => remove(question.id)}
        done="Question deleted."
      />
    </span>
  );
}

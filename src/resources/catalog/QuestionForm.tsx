import CloseIcon from '@mui/icons-material/CloseOutlined';
import { Box, Button, IconButton } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { useFieldArray, useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import type { Question } from '@contract/schemas/catalog';
import { useCreateRecord, useDeleteRecord } from '../../dataProvider/hooks';
import { choicesOf } from '../../ui/format';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { QUIET } from '../../ui/MoreActions';

export const TYPE_LABELS: Record<Question['type'], string> = {
  number: t('Number'),
  boolean: t('Yes or no'),
  choice: t('Choice'),
  text: t('Text'),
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
          <Text
            source={`choices.${index}.label`}
            label={t('Choice {index}', { index: index + 1 })}
            validate={REQUIRED}
          />
          <NumberInput source={`choices.${index}.days`} label={t('Adds days')} validate={REQUIRED} min={0} />
          <IconButton aria-label={t('Remove choice {index}', { index: index + 1 })} onClick={() => remove(index)}>
            <CloseIcon fontSize="small" />
          </IconButton>
        </Box>
      ))}
      <Button size="small" onClick={add}>
        {t('Add a choice')}
      </Button>
    </div>
  );
}

function QuestionInputs(): ReactElement {
  const type = useWatch<Question, 'type'>({ name: 'type' });
  return (
    <>
      <Text source="text" label={t('Question')} validate={REQUIRED} autoFocus />
      <Text source="help" label={t('Help for whoever asks it')} multiline />
      <InputRow>
        <SelectInput source="type" label={t('Answer')} choices={choicesOf(TYPE_LABELS)} validate={REQUIRED} />
        {(type === 'number' || type === 'boolean') && (
          <NumberInput
            source="daysPerUnit"
            label={type === 'number' ? t('Days added for each') : t('Days added for a yes')}
            validate={REQUIRED}
            min={0}
          />
        )}
      </InputRow>
      {type === 'choice' && <Choices />}
      <BooleanInput source="required" label={t('Must be answered')} />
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
      label={t('Add question')}
      button={SMALL}
      initial={{ type: 'number', daysPerUnit: 0.5, required: true, choices: [] }}
      submit={(question) => create(stored(question), `services/${serviceId}`)}
      draft={`new-question:${serviceId}`}
      done={t('Question added.')}
    >
      <QuestionInputs />
    </FormDialog>
  );
}

export function QuestionActions({ question }: { question: Question }): ReactElement {
  const save = useSave<Question>('questions');
  const remove = useDeleteRecord('questions');
  const text = t('Quotes that were sent keep their questions, answers and prices.');
  return (
    <span>
      <FormDialog<Question>
        label={t('Edit')}
        button={QUIET}
        title={t('Edit question')}
        text={text}
        submitLabel={t('Save')}
        initial={question}
        submit={(values, base) => save(stored(values), base)}
        draft={question.id}
        done={t('Question saved.')}
      >
        <QuestionInputs />
      </FormDialog>
      <FormDialog
        label={t('Delete')}
        isFinal
        button={QUIET}
        title={t('Delete “{text}”', { text: question.text })}
        text={text}
        isDestructive
        submit={() => remove(question.id)}
        done={t('Question deleted.')}
      />
    </span>
  );
}

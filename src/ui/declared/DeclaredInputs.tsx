import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, CheckboxGroupInput, DateInput, NumberInput, SelectInput, type Validator } from 'react-admin';
import { inPlainWords } from '@contract/plain-words';
import { fieldsOf, type Field } from '@contract/resource/fields';
import { writableBy, writersOf } from '@contract/resource/writes';
import { actsAs } from '@contract/roles';
import { labelsOf } from '@contract/words/values';
import { useSession } from '../../state/session';
import { choicesOf } from '../format';
import { REQUIRED, Text } from '../forms/inputs';
import type { Declared } from './declared';

const WIDE = ['long-text', 'choices', 'boolean'];

/** The server's own rule and words, before anything is sent. */
function validatorOf({ schema }: Field): Validator {
  return (value: unknown) =>
    value === undefined || value === null
      ? undefined
      : schema.safeParse(value, { error: inPlainWords }).error?.issues[0]?.message;
}

function FieldInput({
  field,
  isRequired,
  isFirst,
}: {
  field: Field;
  isRequired: boolean;
  isFirst: boolean;
}): ReactElement {
  const { name: source, label, kind, options } = field;
  const props = { source, label, validate: [...(isRequired ? [REQUIRED] : []), validatorOf(field)] };
  switch (kind) {
    case 'boolean':
      return <BooleanInput {...props} />;
    case 'number':
      return <NumberInput {...props} />;
    case 'date':
      return <DateInput {...props} />;
    case 'choice':
      return <SelectInput {...props} choices={choicesOf(labelsOf(options))} />;
    case 'choices':
      return <CheckboxGroupInput {...props} choices={choicesOf(labelsOf(options))} />;
    default:
      return (
        <Text
          {...props}
          autoFocus={isFirst}
          multiline={kind === 'long-text'}
          type={kind === 'email' ? 'email' : undefined}
        />
      );
  }
}

interface DeclaredInputsProps extends Pick<Declared, 'records' | 'inputs'> {
  /** Fields that are changed in some other way. */
  without?: string[];
}

/** An input for each field that the reader may write. One set serves creating and editing. */
export function DeclaredInputs({ records, inputs, without = [] }: DeclaredInputsProps): ReactElement {
  const { user } = useSession();
  const shape = writableBy(
    records,
    writersOf(records).filter((role) => actsAs(user, role)),
  );
  const fields = fieldsOf(shape);
  return (
    <Box
      sx={{
        display: 'grid',
        columnGap: 2,
        rowGap: 1,
        alignItems: 'start',
        gridTemplateColumns: { sm: 'repeat(2, minmax(0, 1fr))' },
      }}
    >
      {Object.keys(shape)
        .filter((name) => !without.includes(name))
        .map((name, index) => {
          const [Replacement, field] = [inputs?.[name], fields.find((each) => each.name === name)];
          const isRequired = records.create?.required.includes(name) ?? false;
          return (
            <Box
              key={name}
              sx={{
                gridColumn: WIDE.includes(field?.kind ?? '') ? '1 / -1' : undefined,
                '&:empty': { display: 'none' },
              }}
            >
              {Replacement ? <Replacement /> : field && <FieldInput {...{ field, isRequired }} isFirst={index === 0} />}
            </Box>
          );
        })}
    </Box>
  );
}

import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { isMarkdown, pathOf } from '@contract/finding-fields';
import type { FindingSection } from '@contract/lifecycles/findings';
import type { FindingField } from '@contract/schemas/finding-fields';
import { keyOf } from '../../../shared/desk-places';
import { OwnFieldInput } from './OwnFieldInput';
import type { OwnField, Wording } from '@contract/document-values';
import { CategoryField, WeaknessField, type FieldsProps } from './WordingFields';

const BUILT_IN_INPUTS = new Map([
  ['category', CategoryField],
  ['cwe', WeaknessField],
]);

export const nameOf = (field: FindingField): FindingSection | OwnField => pathOf(field) as FindingSection | OwnField;

/** What an editor offers. A field that is retired, or that the report's type leaves out, stays if it has had a value. */
export function offered(fields: FindingField[], wordings: Wording[], hidden: string[] = []): FindingField[] {
  const hasValue = (field: FindingField): boolean =>
    wordings.some((values) => String(values[field.key === 'cwe' ? 'cwes' : nameOf(field)] ?? '') !== '');
  return fields.filter((field) => !(field.retired || hidden.includes(field.key)) || hasValue(field));
}

/** The short fields, in the firm's order. */
export function FactFields({ fields, ...props }: FieldsProps & { fields: FindingField[] }): ReactElement {
  return (
    <Box
      sx={{
        display: 'grid',
        columnGap: 2,
        rowGap: 1.5,
        alignItems: 'start',
        gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 280px), 1fr))',
      }}
    >
      {fields.map((field) => {
        const Input = field.builtIn ? BUILT_IN_INPUTS.get(field.key) : !isMarkdown(field) && OwnFieldInput;
        return (
          Input && (
            <div key={field.key} id={keyOf({ findingId: props.findingId, field: pathOf(field) })}>
              <Input {...props} field={field} />
            </div>
          )
        );
      })}
    </Box>
  );
}

import { Autocomplete, MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { valueInWords } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import type { FieldValue, FindingField } from '@contract/schemas/finding-fields';
import { Replaced } from '../../../editor/shared/Replaced';
import type { FieldsProps } from './WordingFields';

const YES_AND_NO = [
  { value: 'true', label: t('Yes') },
  { value: 'false', label: t('No') },
];

export const labelWithMarks = ({ label, internal, retired }: FindingField): string =>
  label + (internal ? ' (internal)' : '') + (retired ? ' (retired)' : '');

/** One of the firm's own fields, of any type but `markdown`. */
export function OwnFieldInput({ form, readOnly, field }: FieldsProps & { field: FindingField }): ReactElement {
  const { key, type, choices, required, help } = field;
  const name = `custom.${key}` as const;
  const value = form.values[name];
  // A number that is half typed, such as "1.", is not yet the value.
  const [typed, setTyped] = useState<string>();
  const set = (next: FieldValue): void => form.set(name, String(next) === '' ? undefined : next);
  const shared = {
    label: labelWithMarks(field),
    required,
    error: name in form.problems,
    helperText: form.problems[name] ?? help,
  };
  const plain = { ...shared, fullWidth: true, disabled: readOnly, value: typed ?? String(value ?? '') };

  function input(): ReactElement {
    if (type === 'choices')
      return (
        <Autocomplete
          multiple
          freeSolo={choices.length === 0}
          autoSelect={choices.length === 0}
          autoHighlight
          disabled={readOnly}
          options={choices.map((choice) => choice.value)}
          getOptionLabel={(option) => valueInWords(field, option)}
          value={Array.isArray(value) ? value : []}
          onChange={(_event, next) => set(next)}
          renderInput={(props) => <TextField {...props} {...shared} />}
        />
      );
    if (type === 'choice' || type === 'boolean')
      return (
        <TextField
          {...plain}
          select
          onChange={({ target }) => set(type === 'boolean' && target.value ? target.value === 'true' : target.value)}
        >
          <MenuItem value="">{t('Not set')}</MenuItem>
          {(type === 'boolean' ? YES_AND_NO : choices).map((choice) => (
            <MenuItem key={choice.value} value={choice.value}>
              {choice.label}
            </MenuItem>
          ))}
        </TextField>
      );
    return (
      <TextField
        {...plain}
        type={type === 'date' ? 'date' : 'text'}
        slotProps={{ inputLabel: { shrink: type === 'date' || undefined } }}
        onBlur={() => setTyped(undefined)}
        onChange={({ target: { value: text } }) => {
          setTyped(text);
          set(type === 'number' && text.trim() && Number.isFinite(Number(text)) ? Number(text) : text);
        }}
      />
    );
  }

  return (
    <>
      <Replaced form={form} field={name} label={field.label} describe={(each) => valueInWords(field, each)} />
      {input()}
    </>
  );
}

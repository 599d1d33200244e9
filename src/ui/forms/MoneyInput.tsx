import { InputAdornment, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useInput } from 'react-admin';
import { t } from '@contract/i18n';
import { decimalsOf, parseMoney, plainAmount } from '@contract/money';

interface MoneyInputProps {
  source: string;
  label: string;
  currency: string;
  isRequired?: boolean;
  helperText?: string;
}

/** Typed in major units and held in minor ones. Text that is no amount is held as it is, and refused. */
export function MoneyInput({ source, label, currency, isRequired = false, helperText }: MoneyInputProps): ReactElement {
  const example = plainAmount(1250 * 10 ** decimalsOf(currency), currency);
  const { field, fieldState } = useInput({
    source,
    format: (value: unknown) => value,
    validate(value: unknown) {
      if (typeof value === 'string') return t('Enter an amount, such as {example}', { example });
      return isRequired && typeof value !== 'number' ? t('Enter an amount.') : undefined;
    },
  });
  const [typed, setTyped] = useState<string>();
  const value = field.value as number | string | null | undefined;
  // react-admin wraps a validator's message in JSON.
  const problem = fieldState.error?.message?.replace(/^@@react-admin@@"(.*)"$/, '$1');
  return (
    <TextField
      {...{ label, name: field.name, inputRef: field.ref, required: isRequired }}
      value={typed ?? (typeof value === 'number' ? plainAmount(value, currency) : (value ?? ''))}
      onChange={({ target }) => {
        setTyped(target.value);
        field.onChange(target.value.trim() === '' ? null : (parseMoney(target.value, currency) ?? target.value));
      }}
      onBlur={() => {
        setTyped(undefined);
        field.onBlur();
      }}
      error={problem !== undefined}
      helperText={problem ?? helperText ?? ' '}
      slotProps={{
        htmlInput: { inputMode: 'decimal' },
        input: { endAdornment: <InputAdornment position="end">{currency}</InputAdornment> },
      }}
    />
  );
}

import { MenuItem, TextField, type TextFieldProps } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '@contract/languages';

type LanguageSelectProps = Omit<TextFieldProps, 'value' | 'onChange'> & {
  value: Language;
  onChange: (language: Language) => void;
};

export function LanguageSelect({ onChange, ...props }: LanguageSelectProps): ReactElement {
  return (
    <TextField select label={t('Language')} {...props} onChange={({ target }) => onChange(target.value as Language)}>
      {LANGUAGES.map((each) => (
        <MenuItem key={each} value={each} lang={each}>
          {LANGUAGE_NAMES[each]}
        </MenuItem>
      ))}
    </TextField>
  );
}

import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { languageName } from '@contract/text';
import { useRead } from '../../dataProvider/hooks';

const SHOWN_CHARACTERS = 70;

/** Tells the seller of a draft which of its texts the customer would get in another language. */
export function Untranslated({ id }: { id: string }): ReactElement | null {
  const { data } = useRead('GET /quotes/:id/untranslated', { id });
  if (!data?.untranslated.length) return null;
  return (
    <Alert severity="warning">
      {t('This quote goes out in {language}. These texts have no full translation, and stay as they are:', {
        language: languageName(data.language),
      })}
      <ul style={{ margin: 0 }}>
        {data.untranslated.map((text) => (
          <li key={text}>{text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}</li>
        ))}
      </ul>
    </Alert>
  );
}

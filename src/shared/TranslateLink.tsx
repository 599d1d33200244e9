import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { TranslatedKind } from '@contract/schemas/translations';
import { QUIET } from '../ui/Rows';

/** Leads to a record's translations, or to those of its whole kind. */
export function TranslateLink({ kind, id }: { kind: TranslatedKind; id?: string }): ReactElement {
  return (
    <Button {...QUIET} component={Link} to={`/app/translations?kind=${kind}${id ? `&id=${id}` : ''}`}>
      {t('Translate')}
    </Button>
  );
}

import { Alert, Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { SharedForm } from './form';

interface ReplacedProps<Values extends object, Field extends keyof Values & string> {
  form: SharedForm<Values>;
  field: Field;
  label: string;
  describe: (value: Values[Field]) => string;
}

/** A value that is not text cannot merge. Whoever replaced one that they had not seen is told, and can put it back. */
export function Replaced<Values extends object, Field extends keyof Values & string>({
  form,
  field,
  label,
  describe,
}: ReplacedProps<Values, Field>): ReactElement | undefined {
  const { document } = form;
  if (!(field in document.standing.replaced)) return undefined;
  const { [field]: value, ...replaced } = document.standing.replaced;
  const theirs = value as Values[Field];
  function putBack(): void {
    form.set(field, theirs);
    document.publish({ replaced });
  }
  return (
    <Alert severity="warning" onClose={() => document.publish({ replaced })} sx={{ mb: 1.5 }}>
      {t('Someone else changed “{label}” while you were offline. Yours has replaced theirs:', { label })}
      <Box sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere', fontWeight: 600 }}>
        {describe(theirs) || t('Empty')}
      </Box>
      <Button size="small" color="inherit" sx={{ ml: -1 }} onClick={putBack}>
        {t('Use theirs')}
      </Button>
    </Alert>
  );
}

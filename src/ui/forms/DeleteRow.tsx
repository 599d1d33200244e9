import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { QUIET } from '../Rows';
import { FormDialog } from './FormDialog';

/** A row's button that asks, and then deletes for good. */
export function DeleteRow({
  name,
  submit,
  done,
}: {
  name: string;
  submit: () => Promise<unknown>;
  done: string;
}): ReactElement {
  return (
    <FormDialog
      label={t('Delete')}
      button={QUIET}
      title={t('Delete “{name}”?', { name })}
      isDestructive
      isFinal
      submit={submit}
      done={done}
    />
  );
}

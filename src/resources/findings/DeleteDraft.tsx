import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Finding } from '@contract/schemas/findings';
import { useDeleteRecord } from '../../dataProvider/hooks';
import { FormDialog } from '../../ui/forms/FormDialog';
import { QUIET } from '../../ui/MoreActions';

export function DeleteDraft({
  finding: { id, reference },
  leadsTo,
}: {
  finding: Finding;
  leadsTo: string;
}): ReactElement {
  const navigate = useNavigate();
  const remove = useDeleteRecord('findings');
  return (
    <FormDialog
      label={t('Delete finding')}
      button={QUIET}
      title={t('Delete {reference}?', { reference })}
      text={t(
        'The customer has never seen it. Its text, history and comments go for good, and scan results that were promoted to it return to triage.',
      )}
      isDestructive
      submit={() => remove(id).then(() => navigate(leadsTo, { replace: true }))}
      done={t('{reference} is deleted.', { reference })}
    />
  );
}

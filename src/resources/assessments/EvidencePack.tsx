import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { FormDialog } from '../../ui/forms/FormDialog';

export function EvidencePack({ id }: { id: string }): ReactElement {
  return (
    <FormDialog
      label={t('Evidence pack')}
      title={t('Evidence pack for an auditor')}
      text={t(
        'One zip file with the scope, method, findings by control and retests, the signed authorization and the report. The newest letter of attestation and retest report go with it, so make those first if you want them. It holds the whole report, and claims no compliance.',
      )}
      submitLabel={t('Download')}
      submit={() => dataProvider.download('GET /assessments/:id/evidence', { id })}
    />
  );
}

import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { useRead } from '../../../dataProvider/hooks';
import { saveEverything } from '../../../editor/shared/sending';
import { TEMPLATES } from '../../../shared/desk-places';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { rich } from '../../../ui/rich';

function Flagged({ findingId }: { findingId: string }): ReactElement {
  const flagged = useRead('GET /findings/:id/template', { id: findingId }).data?.flagged;
  if (!flagged) return <RowsSkeleton rows={1} />;
  if (flagged.length === 0)
    return <Alert severity="success">{t('No customer’s name or host was found in the text.')}</Alert>;
  return (
    <Alert severity="warning" sx={{ overflowWrap: 'anywhere' }}>
      {t('These belong to a customer, and are replaced:')}
      <ul>
        {flagged.map(({ term, replacement }) => (
          <li key={term}>{rich('“{term}” becomes {code}', { term, code: <code>{replacement}</code> })}</li>
        ))}
      </ul>
    </Alert>
  );
}

export function SaveAsTemplate({ findingId }: { findingId: string }): ReactElement {
  const navigate = useNavigate();
  async function submit(): Promise<void> {
    await saveEverything();
    const saved = await dataProvider.call('POST /findingtemplates', {
      body: (await dataProvider.call('GET /findings/:id/template', { id: findingId })).template,
    });
    await navigate(`${TEMPLATES}/${saved.template.id}`);
  }
  return (
    <FormDialog
      label={t('Save as template')}
      text={t(
        'Every writer in the firm can read a template. Evidence, screenshots and internal notes are left out. Read it through afterward for other details of the customer.',
      )}
      submit={submit}
      done={t('Template saved.')}
    >
      <Flagged findingId={findingId} />
    </FormDialog>
  );
}

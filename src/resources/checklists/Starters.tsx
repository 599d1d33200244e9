import type { ReactElement } from 'react';
import { CheckboxGroupInput } from 'react-admin';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { choicesFrom } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';

/** Offers the shipped templates and checklists that the firm does not have. */
export function Starters(): ReactElement | null {
  const { templates = [], checklists = [] } = useRead('GET /starters', { enabled: useActsAs()('manager') }).data ?? {};
  if (templates.length + checklists.length === 0) return null;
  return (
    <FormDialog
      label={t('{count} to add from the starter library', { count: templates.length + checklists.length })}
      title={t('Add from the starter library')}
      text={t(
        'The words of your own templates stay as they are. To use a checklist for new assessments, name it on a service.',
      )}
      submitLabel={t('Add')}
      initial={{ templates, checklists }}
      submit={(body) => dataProvider.call('POST /starters', { body })}
      done={t('Added.')}
    >
      {checklists.length > 0 && (
        <CheckboxGroupInput source="checklists" label={t('Checklists')} row={false} choices={choicesFrom(checklists)} />
      )}
      {templates.length > 0 && (
        <CheckboxGroupInput
          source="templates"
          label={t('Finding templates')}
          row={false}
          choices={choicesFrom(templates)}
        />
      )}
    </FormDialog>
  );
}

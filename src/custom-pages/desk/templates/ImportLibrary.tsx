import type { ReactElement } from 'react';
import { BooleanInput, FileField, FileInput, useNotify } from 'react-admin';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { REQUIRED } from '../../../ui/forms/inputs';
import { nameTheTemplate, templatesIn } from './library-file';

export function ImportLibrary(): ReactElement {
  const notify = useNotify();
  async function submit({ file: { rawFile }, replace }: { file: { rawFile: File }; replace: boolean }): Promise<void> {
    const templates = templatesIn(
      rawFile.name,
      await rawFile.text(),
    ) as BodyOf<'POST /findingtemplates/import'>['templates'];
    const tally = await dataProvider
      .call('POST /findingtemplates/import', { body: { replace, templates } })
      .catch((error: Error) => {
        throw new Error(nameTheTemplate(error.message, templates), { cause: error });
      });
    notify(
      t('Added {added, plural, one {# template} other {# templates}}, replaced {replaced} and skipped {skipped}.', {
        added: tally.added,
        replaced: tally.replaced,
        skipped: tally.skipped,
      }),
      {
        type: 'success',
      },
    );
  }
  return (
    <FormDialog
      label={t('Import')}
      title={t('Import templates')}
      text={t('Choose a JSON file like the one that “Export as JSON” saves.')}
      initial={{ replace: false }}
      submit={submit}
    >
      <FileInput source="file" label={t('File')} accept={{ 'application/json': ['.json'] }} validate={REQUIRED}>
        <FileField source="src" title="title" />
      </FileInput>
      <BooleanInput source="replace" label={t('Replace templates that have the same title')} helperText={false} />
    </FormDialog>
  );
}

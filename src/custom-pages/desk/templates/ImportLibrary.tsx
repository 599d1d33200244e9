import type { ReactElement } from 'react';
import { BooleanInput, FileField, FileInput, useNotify } from 'react-admin';
import type { BodyOf } from '@contract/api';
import { countOf } from '@contract/text';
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
    notify(`Added ${countOf(tally.added, 'template')}, replaced ${tally.replaced} and skipped ${tally.skipped}.`, {
      type: 'success',
    });
  }
  return (
    <FormDialog
      label="Import"
      title="Import templates"
      text="Choose a JSON file like the one that “Export as JSON” saves."
      initial={{ replace: false }}
      submit={submit}
    >
      <FileInput source="file" label="File" accept={{ 'application/json': ['.json'] }} validate={REQUIRED}>
        <FileField source="src" title="title" />
      </FileInput>
      <BooleanInput source="replace" label="Replace templates that have the same title" helperText={false} />
    </FormDialog>
  );
}

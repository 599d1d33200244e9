import { Card } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { LibraryPassage } from '@contract/schemas/report-types';
import { plainTextOf } from '@contract/prose';
import { TEAM } from '@contract/roles';
import { useAll, useCreateRecord, useDeleteRecord } from '../../../dataProvider/hooks';
import { MarkdownInput } from '../../../editor/MarkdownInput';
import { useActsAs } from '../../../state/session';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { useSave } from '../../../ui/forms/useSave';
import { Identity } from '../../../ui/Identity';
import { PageHeader } from '../../../ui/PageHeader';
import { QUIET, Row, Rows } from '../../../ui/Rows';

const SHOWN_CHARACTERS = 200;

const INPUTS = (
  <>
    <Text source="title" label={t('Name')} validate={REQUIRED} />
    <MarkdownInput source="text" label={t('Text')} kind="section" />
  </>
);

function PassageRow({ passage }: { passage: LibraryPassage }): ReactElement {
  const { id, title, text, can } = passage;
  const [save, remove] = [useSave<LibraryPassage>('passages'), useDeleteRecord('passages')];
  const words = plainTextOf(text);
  const actions = can.includes('edit') && (
    <>
      <FormDialog
        label={t('Delete')}
        button={QUIET}
        title={t('Delete “{title}”?', { title })}
        text={t('Reports that hold it stay as they are.')}
        isDestructive
        submit={() => remove(id)}
        done={t('Passage deleted.')}
      />
      <FormDialog<LibraryPassage>
        label={t('Edit')}
        button={QUIET}
        title={t('Edit “{title}”', { title })}
        submitLabel={t('Save')}
        initial={passage}
        submit={save}
        draft={id}
        done={t('Passage saved.')}
      >
        {INPUTS}
      </FormDialog>
    </>
  );
  return (
    <Row actions={actions}>
      <Identity
        name={title}
        details={[words.length > SHOWN_CHARACTERS ? `${words.slice(0, SHOWN_CHARACTERS)}…` : words]}
      />
    </Row>
  );
}

export default function Passages(): ReactElement {
  const create = useCreateRecord('passages');
  const add = useActsAs()(...TEAM) && (
    <FormDialog
      label={t('New passage')}
      button={MAIN}
      submitLabel={t('Add')}
      initial={{ text: '' }}
      submit={(values) => create(values)}
      draft="new-passage"
      done={t('Passage added.')}
    >
      {INPUTS}
    </FormDialog>
  );
  return (
    <>
      <PageHeader
        title={t('Passages')}
        summary={t('Texts that many reports need. A writer finds them under Insert in the editor.')}
        actions={add}
      />
      <Card>
        <Rows
          list={useAll('passages')}
          empty={{ title: t('No passages yet'), text: t('Add a text that you write again and again.') }}
        >
          {(passages) => passages.map((passage) => <PassageRow key={passage.id} passage={passage} />)}
        </Rows>
      </Card>
    </>
  );
}

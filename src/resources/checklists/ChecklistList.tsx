import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import type { Checklist } from '@contract/records/checklists';
import { useNavigate } from 'react-router-dom';
import { useCreateRecord } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { Identity } from '../../ui/Identity';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { ListPage } from '../../ui/lists/ListPage';
import { RecordTable } from '../../ui/lists/RecordTable';
import { Starters } from './Starters';

const Column = DataTable.Col<Checklist>;
const pageOf = ({ id }: Checklist): string => `/app/checklists/${id}`;

function NewChecklist(): ReactElement {
  const [create, navigate] = [useCreateRecord('checklists'), useNavigate()];
  return (
    <FormDialog
      label={t('New checklist')}
      button={MAIN}
      submitLabel={t('Create')}
      submit={async (values) => navigate(pageOf(await create(values)))}
    >
      <Text source="name" label={t('Name')} validate={REQUIRED} autoFocus />
    </FormDialog>
  );
}

export default function ChecklistList(): ReactElement {
  const isManager = useActsAs()('manager');
  return (
    <ListPage
      title={t('Checklists')}
      noun="checklist"
      actions={
        <>
          <Starters />
          {isManager && <NewChecklist />}
        </>
      }
    >
      <RecordTable
        linkTo={pageOf}
        empty={{ title: t('No checklists yet'), text: t('An admin can import those that OWASP publishes.') }}
      >
        <Column
          source="name"
          label={t('Checklist')}
          render={(row) => <Identity name={row.name} to={pageOf(row)} details={[row.credit]} />}
        />
        <Column source="stepCount" label={t('Steps')} align="right" disableSort />
      </RecordTable>
    </ListPage>
  );
}

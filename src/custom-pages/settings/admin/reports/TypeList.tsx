import type { ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { PortableType, ReportType } from '@contract/schemas/report-types';
import { listOf } from '@contract/text';
import { dataProvider } from '../../../../dataProvider';
import { useAll } from '../../../../dataProvider/hooks';
import { ActionButton } from '../../../../ui/ActionButton';
import { FileButton } from '../../../../ui/FileButton';
import { DeleteRow } from '../../../../ui/forms/DeleteRow';
import { FormDialog, MAIN } from '../../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../../ui/forms/inputs';
import { Identity } from '../../../../ui/Identity';
import { QUIET, Row, Rows } from '../../../../ui/Rows';
import { Section } from '../../../../ui/Section';
import { parsedJson } from '../../../../shared/json-file';
import { REPORT_SETTINGS } from './WithSample';

const pathOf = (id: string): string => `${REPORT_SETTINGS}&type=${id}`;

function TypeRow({ type: { id, name, isDefault, design, services, can } }: { type: ReportType }): ReactElement {
  const users = [
    ...services.map((service) => service.name),
    ...(isDefault ? [t('every service that names no type')] : []),
  ];
  const actions = (
    <>
      {can.includes('delete') && (
        <DeleteRow
          name={name}
          submit={() => dataProvider.call('DELETE /reporttypes/:id', { id })}
          done={t('Report type deleted.')}
        />
      )}
      <ActionButton
        label={t('Export')}
        button={QUIET}
        action={() => dataProvider.download('GET /reporttypes/:id/export', { id })}
      />
      <ActionButton
        label={t('Duplicate')}
        button={QUIET}
        action={() => dataProvider.call('POST /reporttypes/:id/duplicate', { id })}
        done={t('Report type copied.')}
      />
    </>
  );
  return (
    <Row actions={actions}>
      <Identity
        name={name}
        to={pathOf(id)}
        details={[
          t('{design} design', { design: design.name }),
          users.length > 0 ? t('For {users}', { users: listOf(users) }) : t('No service names it yet'),
        ]}
      />
    </Row>
  );
}

export function TypeList(): ReactElement {
  const [navigate, notify] = [useNavigate(), useNotify()];
  async function send(file: File): Promise<void> {
    const { reportType, warnings } = await dataProvider.call('POST /reporttypes/import', {
      body: parsedJson(file.name, await file.text()) as PortableType,
    });
    notify(
      [t('“{reportType}” was added.', { reportType: reportType.name }), ...warnings].join(' '),
      warnings.length > 0 ? { type: 'warning', autoHideDuration: null } : { type: 'success' },
    );
  }
  const add = async (body: { name: string }): Promise<void> =>
    navigate(pathOf((await dataProvider.call('POST /reporttypes', { body })).reportType.id));
  const actions = (
    <>
      <FileButton label={t('Import')} accept=".json" send={send} />
      <FormDialog label={t('New report type')} button={MAIN} submitLabel={t('Add')} submit={add}>
        <Text source="name" label={t('Name')} validate={REQUIRED} />
      </FormDialog>
    </>
  );
  return (
    <Section title={t('Report types')} actions={actions} flush>
      <Rows list={useAll('reporttypes')} empty={{ title: t('No report types'), text: t('Add one.') }}>
        {(types) => types.map((type) => <TypeRow key={type.id} type={type} />)}
      </Rows>
    </Section>
  );
}

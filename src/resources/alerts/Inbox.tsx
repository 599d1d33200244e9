import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { ALERT_KINDS } from '@contract/alerts';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { InboxAlert } from '@contract/schemas/alerts';
import { dataProvider } from '../../dataProvider';
import { ActionButton, useAction } from '../../ui/ActionButton';
import { Identity } from '../../ui/Identity';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { StatusChip } from '../../ui/StatusChip';

const Column = DataTable.Col<InboxAlert>;

function Subject({ alert: { id, kind, finding, project, read } }: { alert: InboxAlert }): ReactElement {
  const { run } = useAction();
  return (
    <div onClickCapture={() => read || run(() => dataProvider.call('POST /alerts/read', { body: { ids: [id] } }))}>
      <Identity
        name={ALERT_KINDS[kind].text}
        to={`/app/findings/${finding.id}`}
        details={[finding.name, project.name]}
      />
    </div>
  );
}

export default function Inbox(): ReactElement {
  return (
    <ListPage
      title={t('Inbox')}
      noun="alert"
      actions={<ActionButton label={t('Mark all as read')} action={() => dataProvider.call('POST /alerts/read')} />}
      filters={<ChoiceFilter label={t('Show')} source="read" choices={[{ id: 'false', name: t('Unread') }]} />}
    >
      <RecordTable empty={{ title: t('No alerts'), text: t('Choose what you hear about on a project’s Alerts tab.') }}>
        <Column label={t('Alert')} render={(alert) => <Subject alert={alert} />} />
        <Column
          source="createdAt"
          label={t('When')}
          sx={{ ...fromTablet, whiteSpace: 'nowrap' }}
          render={({ createdAt }) => formatInstant(createdAt)}
        />
        <Column
          label={t('State')}
          render={({ read }) => (read ? t('Read') : <StatusChip label={t('New')} tone="info" />)}
        />
      </RecordTable>
    </ListPage>
  );
}

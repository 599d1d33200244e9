import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import type { ActionItem } from '@contract/schemas/action-items';
import { useSession } from '../../state/session';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';
import { Deadline } from '../findings/FindingTable';

const Column = DataTable.Col<ActionItem>;
const linkTo = ({ assessmentId }: ActionItem): string => `/app/assessments/${assessmentId}?tab=actions`;

export function ActionItemTable(): ReactElement {
  const isStaff = useSession().user.accountType === 'staff';
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{ title: t('Nothing is waiting'), text: t('Action items are set on an assessment.') }}
    >
      <Column
        source="title"
        label={t('Action item')}
        render={(item) => (
          <Identity
            name={item.title}
            to={linkTo(item)}
            details={[isStaff && item.customer.name, item.assessment.name, !item.owner && t('For anyone on your side')]}
          />
        )}
      />
      <Column source="dueOn" label={t('Due')} render={(item) => <Deadline of={item} />} />
    </RecordTable>
  );
}

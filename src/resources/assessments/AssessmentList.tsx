import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { STAGE_LABELS } from '@contract/lifecycles/assessments';
import { useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { AssessmentTable } from './AssessmentTable';

export default function AssessmentList(): ReactElement {
  return (
    <ListPage
      title={t('Assessments')}
      noun="assessment"
      filters={<ChoiceFilter label={t('Stage')} source="stage" choices={choicesOf(STAGE_LABELS)} />}
    >
      <AssessmentTable withinCustomer={useSession().user.accountType === 'customer'} />
    </ListPage>
  );
}

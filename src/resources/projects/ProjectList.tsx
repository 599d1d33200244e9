import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { STAGE_LABELS } from '@contract/lifecycles/assessments';
import { useActsAs, useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { NewProject } from './AddWork';
import { ProjectTable } from './ProjectTable';

export default function ProjectList(): ReactElement {
  return (
    <ListPage
      title={t('Projects')}
      noun="project"
      actions={useActsAs()('manager') && <NewProject />}
      filters={<ChoiceFilter label={t('Stage')} source="stage" choices={choicesOf(STAGE_LABELS)} />}
    >
      <ProjectTable withinCustomer={useSession().user.accountType === 'customer'} />
    </ListPage>
  );
}

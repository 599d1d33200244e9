import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { STAGE_LABELS } from '@contract/lifecycles/assessments';
import { ProjectTable } from '../../resources/projects/ProjectTable';
import { DESK } from '../../shared/desk-places';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';

export default function DeskProjects(): ReactElement {
  return (
    <ListPage
      title={t('Writing desk')}
      noun="project"
      list={{ resource: 'projects' }}
      filters={<ChoiceFilter label={t('Stage')} source="stage" choices={choicesOf(STAGE_LABELS)} />}
    >
      <ProjectTable under={DESK} />
    </ListPage>
  );
}

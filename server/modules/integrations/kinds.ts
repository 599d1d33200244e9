import { t } from '@contract/i18n';
import { azureDevops } from './azure-devops';
import { github } from './github';
import { gitlab } from './gitlab';
import { jira, jiraDataCenter } from './jira';
import type { Kind } from './kind';
import { serviceNow } from './servicenow';
import { slack } from './slack';
import { teams } from './teams';
import { webhook } from './webhook';

export const KINDS: Kind[] = [jira, jiraDataCenter, github, gitlab, azureDevops, serviceNow, slack, teams, webhook];
export const TRACKER_KEYS = KINDS.filter(({ tracker }) => tracker).map(({ key }) => key);

export const kindWithId = (id: string): Kind | undefined => KINDS.find((kind) => kind.id === id);

export function kindOf(row: { kind: string }): Kind {
  const kind = KINDS.find(({ key }) => key === row.kind);
  if (!kind) throw new Error(t('No kind of integration is named {kind}.', { kind: row.kind }));
  return kind;
}

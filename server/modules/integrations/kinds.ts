import { github } from './github';
import { jira } from './jira';
import type { Kind } from './kind';
import { slack } from './slack';
import { teams } from './teams';
import { webhook } from './webhook';

export const KINDS: Kind[] = [jira, github, slack, teams, webhook];
export const TRACKER_KEYS = KINDS.filter(({ tracker }) => tracker).map(({ key }) => key);

export const kindWithId = (id: string): Kind | undefined => KINDS.find((kind) => kind.id === id);

export function kindOf(row: { kind: string }): Kind {
  const kind = KINDS.find(({ key }) => key === row.kind);
  if (!kind) throw new Error(`No kind of integration is named ${row.kind}.`);
  return kind;
}

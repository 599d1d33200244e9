import { randomUUID } from 'node:crypto';
import type { Through } from '@contract/history';
import { userIdOf, type Actor } from './actor';
import type { ChangeRow } from './history/changes';

/** Where the writes of one call or job come from, and what it has written so far. */
export interface Origin {
  batchId: string;
  through: Through;
  /** As the contract names it. Empty in a job. */
  call: string;
  isTyping: boolean;
  lastEntry?: { id: string; action: string };
  /** One change of each shape, which is enough to say whether all can be undone. */
  samples: Map<string, Pick<ChangeRow, 'action' | 'effect' | 'through' | 'call' | 'recordId' | 'values' | 'secrets'>>;
}

export function originOf(actor: Actor, { through, call = '', isTyping = false }: Partial<Origin> = {}): Origin {
  const usual = actor.tokenAccess ? 'token' : userIdOf(actor) || call ? 'screen' : 'portal';
  return { batchId: randomUUID(), through: through ?? usual, call, isTyping, samples: new Map() };
}

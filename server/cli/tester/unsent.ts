import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { BodyOf, ReplyOf } from '@contract/api';
import { Failure } from './failure';
import { stateFolder, writeWhole, type Place } from './memory';
import type { Portal } from './portal';

type Keepable = 'POST /assessments/:id/notes' | 'POST /assessments/:id/logentries';

export interface Unsent<Name extends Keepable = Keepable> extends Place {
  name: Name;
  key: string;
  body: BodyOf<Name>;
}

let kept = 0;

const pathOf = ({ key }: { key: string }): string => join(stateFolder('unsent'), `${key}.json`);

/** It is on disk before it is sent, and stays there until the portal has it. */
export function keep<Name extends Keepable>(place: Place, name: Name, body: BodyOf<Name>): Unsent<Name> {
  const unsent = { ...place, name, body, key: `${Date.now()}-${String(++kept).padStart(5, '0')}-${randomUUID()}` };
  writeWhole(pathOf(unsent), unsent);
  return unsent;
}

export async function send<Name extends Keepable>(portal: Portal, unsent: Unsent<Name>): Promise<ReplyOf<Name>> {
  const { name, assessmentId: id, body, key } = unsent;
  const reply = await portal.call(name, { id, body: body as object, key }).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(error.kind, `${error.message} It is kept in ${pathOf(unsent)}, for sallyport sync to send.`);
  });
  rmSync(pathOf(unsent), { force: true });
  return reply;
}

/** Oldest first. One that is refused stays, and does not hold up the rest. */
export async function sendKept(portal: Portal): Promise<{ sent: number; failures: Failure[] }> {
  const folder = stateFolder('unsent');
  const outcome = { sent: 0, failures: [] as Failure[] };
  for (const file of readdirSync(folder)
    .filter((each) => each.endsWith('.json'))
    .toSorted()) {
    try {
      const unsent = JSON.parse(readFileSync(join(folder, file), 'utf8')) as Unsent;
      if (unsent.url === portal.url) outcome.sent += await send(portal, unsent).then(() => 1);
    } catch (error) {
      // Another run has just sent it.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') continue;
      if (!(error instanceof Failure)) throw error;
      outcome.failures.push(error);
      if (error.kind === 'unreachable' || error.kind === 'signIn') break;
    }
  }
  return outcome;
}

import { codeBlock } from '@contract/code-block';
import { eq } from 'drizzle-orm';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { addLogEntry } from '../modules/log';
import { addNote } from '../modules/notes';
import type { Work } from '../platform/context';
import { authorizations } from '../schema/assessments';

/** A tester's first day on a running test. */
export async function keepNotes(work: Work, assessmentId: string): Promise<void> {
  const [signed] = await work.db.select().from(authorizations).where(eq(authorizations.assessmentId, assessmentId));
  const host = signed?.scope[0]?.address ?? '';
  const note = (title: string, text: string, parentId?: string) =>
    addNote(work, assessmentId, { title, text, parentId });
  await note('Access and accounts', 'The standard account works. The second one has been asked for.');
  const { id } = await note('Reconnaissance', '');
  await note('Open ports', codeBlock('PORT    STATE SERVICE\n22/tcp  open  ssh\n443/tcp open  https'), id);
  await note('Leads', '- The sign-in page answers more slowly for names that exist.\n- SSH still accepts passwords.');

  const day = [
    { kind: 'start' },
    { kind: 'action', command: `nmap -sV --top-ports 1000 ${host}`, technique: 'T1046' },
    {
      kind: 'action',
      target: host,
      summary: 'Registered an account to compare roles',
      leftBehind: 'The account sample.probe',
    },
    { kind: 'stop' },
  ] as const;
  for (const [index, entry] of day.entries()) {
    const at = addMilliseconds(work.now, (index - day.length) * 25 * MINUTE_MS);
    await addLogEntry(work, assessmentId, { ...entry, at, tellCustomer: false });
  }
}

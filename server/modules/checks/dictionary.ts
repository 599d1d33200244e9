import { eq } from 'drizzle-orm';
import { checkCalls } from '@contract/calls/checks';
import { wordRecords, WRITERS } from '@contract/records/checks';
import { dictionaryScope } from '../../access/desk';
import type { Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { command, removal, type Route } from '../../platform/http/route';
import { defineResource } from '../../platform/resource/resource';
import { listRoute } from '../../platform/resource/routes';
import { dictionaryWords } from '../../schema/desk';

const wordResource = defineResource(wordRecords, {
  scope: dictionaryScope,
  computed: () => ({}),
  can: () => ['delete'],
});

/** Returns its id, also if it was there already. */
export async function addWord(work: Work, word: string): Promise<string> {
  await lockName(work.db, 'dictionary');
  const [known] = await work.db.select().from(dictionaryWords).where(eq(dictionaryWords.word, word));
  return (known ?? (await wordResource.insert(work, { word }))).id;
}

export const dictionaryRoutes: Route[] = [
  listRoute(wordResource),
  command(
    checkCalls['POST /words'],
    {
      roles: WRITERS,
    },
    async ({ work, body }) => ({ word: await wordResource.show(work, await addWord(work, body.word)) }),
  ),
  removal(checkCalls['DELETE /words/:id'], { roles: WRITERS, subject: dictionaryScope }, async ({ work, params }) => {
    const word = await dictionaryScope.lock(work, params.id);
    await wordResource.remove(work, word);
    return {};
  }),
];

import { eq } from 'drizzle-orm';
import { checkCalls } from '@contract/calls/checks';
import { wordRecords, WRITERS } from '@contract/records/checks';
import { dictionaryScope } from '../../access/desk';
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

export const dictionaryRoutes: Route[] = [
  listRoute(wordResource),
  command(
    checkCalls['POST /words'],
    {
      roles: WRITERS,
    },
    async ({ work, body }) => {
      await lockName(work.db, 'dictionary');
      const [known] = await work.db.select().from(dictionaryWords).where(eq(dictionaryWords.word, body.word));
      return { word: await wordResource.show(work, (known ?? (await wordResource.insert(work, body))).id) };
    },
  ),
  removal(checkCalls['DELETE /words/:id'], { roles: WRITERS, subject: dictionaryScope }, async ({ work, params }) => {
    const word = await dictionaryScope.lock(work, params.id);
    await wordResource.remove(work, word);
    return {};
  }),
];

import { eq } from 'drizzle-orm';
import { DictionaryWord, NewDictionaryWord } from '@contract/schemas/writing';
import { dictionaryScope, WRITERS } from '../../access/writing';
import { lockName } from '../../platform/database/sql';
import { command, removal, type Route } from '../../platform/http/route';
import { defineResource } from '../../platform/resource/resource';
import { listRoute } from '../../platform/resource/routes';
import { dictionaryWords } from '../../schema/writing';

const wordResource = defineResource({
  name: 'word',
  plural: 'words',
  scope: dictionaryScope,
  readers: WRITERS,
  computed: () => ({}),
  views: [DictionaryWord],
  sort: ['word'],
  can: () => ['delete'],
});

export const dictionaryRoutes: Route[] = [
  listRoute(wordResource),
  command(
    '/words',
    {
      summary: "Add a word to the firm's dictionary",
      roles: WRITERS,
      body: NewDictionaryWord,
      reply: { word: wordResource.schema },
    },
    async ({ work, body }) => {
      await lockName(work.db, 'dictionary');
      const [known] = await work.db.select().from(dictionaryWords).where(eq(dictionaryWords.word, body.word));
      return { word: await wordResource.show(work, (known ?? (await wordResource.insert(work, body))).id) };
    },
  ),
  removal(
    '/words/:id',
    { summary: "Take a word out of the firm's dictionary", roles: WRITERS, subject: dictionaryScope, reply: {} },
    async ({ work, params }) => {
      const word = await dictionaryScope.lock(work, params.id);
      await work.db.delete(dictionaryWords).where(eq(dictionaryWords.id, word.id));
      await work.record('word.deleted', word);
      return {};
    },
  ),
];

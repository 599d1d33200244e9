import { serveTask } from '../../platform/children';
import type { LanguageFault } from '../../schema/desk';
import { languageTask, type Speller } from './language-task';

type Checker = (prose: string, milliseconds: number) => LanguageFault[] | Promise<LanguageFault[]>;

// Harper holds about 400 MB, which is why this has a process of its own, and loads only what it is asked for.
async function open({ dictionary }: Speller): Promise<Checker> {
  if (typeof dictionary === 'string') {
    const { englishFaults } = await import('./harper');
    return (prose, milliseconds) => englishFaults(prose, dictionary === 'en-GB', milliseconds);
  }
  const { misspellings, openDictionary } = await import('./hunspell');
  const opened = await openDictionary(dictionary);
  return (prose) => misspellings(prose, opened);
}

const checkers = new Map<string, Checker>();

serveTask(languageTask, async ({ dictionary, texts, milliseconds }) => {
  const key = JSON.stringify(dictionary);
  const faultsOf = checkers.get(key) ?? (await open({ dictionary }));
  checkers.set(key, faultsOf);
  // The first text loads the dictionary, which does not count against the time.
  await faultsOf('Ready.', Infinity);
  const deadline = performance.now() + milliseconds;
  const results: LanguageFault[][] = [];
  for (const text of texts) {
    results.push(await faultsOf(text, milliseconds));
    if (performance.now() > deadline) break;
  }
  return results;
});

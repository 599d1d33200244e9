import { LocalLinter, type Lint } from 'harper.js';
import { binary } from 'harper.js/binary';
import { OBJECT_SIGN } from '@contract/prose';
import { serveTask } from '../../platform/children';
import type { LanguageFault } from '../../schema/desk';
import { languageTask } from './language-task';

// Harper holds about 400 MB, which is why it has a process of its own.
const linter = new LocalLinter({ binary });

/** Its other kinds are matters of taste, or misread titles and lists as sentences. */
const GRAMMAR_KINDS = new Set(['Agreement', 'BoundaryError', 'Eggcorn', 'Grammar', 'Malapropism', 'Repetition']);
const GRAMMAR_ADVICE = /indefinite article|rather than `of`/;
const PIECE = /[^]{1,4000}(?:\n\n|$)|[^]{1,4000}\s|[^]{1,4000}/g;
const STAND_IN = 'Xq0';
/** Acronyms, identifiers, paths, addresses and versions are not words. */
const NOT_A_WORD = /[\d_/\\@=<>{}$%#]|.\p{Lu}|\p{L}[.:]\p{L}|^\.|[^\p{Script=Latin}\P{L}]/u;
/** Harper reads each part of “sign-ins” or “add-ons” alone. */
const PLURAL_PARTICLE = /^-(ins|ons|ups|outs|offs)$/;

function faultOf(lint: Lint, text: string): LanguageFault | undefined {
  const { start, end } = lint.span();
  const [kind, advice, quote] = [lint.lint_kind(), lint.message(), text.slice(start, end)];
  const suggestions = lint.suggestions().map((each) => each.get_replacement_text());
  const fault = { quote, advice, suggestions: [...new Set(suggestions)].slice(0, 3) };
  if (kind === 'Spelling') {
    if (PLURAL_PARTICLE.test(text.slice(start - 1, end))) return undefined;
    const before = /[^\s(“"'‘[-]*$/.exec(text.slice(Math.max(0, start - 100), start))?.[0] ?? '';
    const after = /^[^\s-]*/.exec(text.slice(end, end + 100))?.[0] ?? '';
    const isWord = quote.length > 2 && !/\s/.test(quote) && !NOT_A_WORD.test(before + quote + after);
    return isWord ? { ...fault, rule: 'spelling' } : undefined;
  }
  const isBesideCode = text.slice(Math.max(0, start - 5), end + 5).includes(STAND_IN);
  const isGrammar = GRAMMAR_KINDS.has(kind) || GRAMMAR_ADVICE.test(advice);
  return isGrammar && !isBesideCode ? { ...fault, rule: 'grammar' } : undefined;
}

/** Only a payload outlasts the time, and the rest of it is left unread. */
async function faultsOf(prose: string, milliseconds = Infinity): Promise<LanguageFault[]> {
  const faults = new Map<string, LanguageFault>();
  const deadline = performance.now() + milliseconds;
  for (const piece of prose.replaceAll(OBJECT_SIGN, STAND_IN).match(PIECE) ?? []) {
    if (performance.now() > deadline) break;
    for (const lint of await linter.lint(piece, { language: 'plaintext', dedup: false })) {
      const fault = faultOf(lint, piece);
      lint.free();
      if (fault) faults.set(`${fault.rule} ${fault.quote}`, fault);
    }
  }
  return [...faults.values()];
}

serveTask(languageTask, async ({ texts, milliseconds }) => {
  // The first text loads the dictionary, which does not count against the time.
  await faultsOf('Ready.');
  const deadline = performance.now() + milliseconds;
  const results: LanguageFault[][] = [];
  for (const text of texts) {
    results.push(await faultsOf(text, milliseconds));
    if (performance.now() > deadline) break;
  }
  return results;
});

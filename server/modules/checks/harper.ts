import { readFile } from 'node:fs/promises';
import { createBinaryModuleFromUrl, Dialect, LocalLinter, type Lint } from 'harper.js';
import { binary } from 'harper.js/binary';
import { OBJECT_SIGN } from '@contract/prose';
import type { LanguageFault } from '../../schema/desk';
import { isWord } from './words';

// Harper takes its own file's URL for a path, which fails where the path has a space or an accent.
const program = new Blob([await readFile(new URL(binary.url))], { type: 'application/wasm' });
const linter = new LocalLinter({ binary: createBinaryModuleFromUrl(URL.createObjectURL(program), 'full') });

/** Its other kinds are matters of taste, or misread titles and lists as sentences. */
const GRAMMAR_KINDS = new Set(['Agreement', 'BoundaryError', 'Eggcorn', 'Grammar', 'Malapropism', 'Repetition']);
const GRAMMAR_ADVICE = /indefinite article|rather than `of`/;
const PIECE = /[^]{1,4000}(?:\n\n|$)|[^]{1,4000}\s|[^]{1,4000}/g;
const STAND_IN = 'Xq0';
/** Harper reads each part of “sign-ins” or “add-ons” alone. */
const PLURAL_PARTICLE = /^-(ins|ons|ups|outs|offs)$/;

function faultOf(lint: Lint, text: string): LanguageFault | undefined {
  const { start, end } = lint.span();
  const [kind, advice, quote] = [lint.lint_kind(), lint.message(), text.slice(start, end)];
  const suggestions = lint.suggestions().map((each) => each.get_replacement_text());
  const fault = { quote, advice, suggestions: [...new Set(suggestions)].slice(0, 3) };
  if (kind === 'Spelling') {
    if (PLURAL_PARTICLE.test(text.slice(start - 1, end))) return undefined;
    return isWord(text, start, end) ? { ...fault, rule: 'spelling' } : undefined;
  }
  const isBesideCode = text.slice(Math.max(0, start - 5), end + 5).includes(STAND_IN);
  const isGrammar = GRAMMAR_KINDS.has(kind) || GRAMMAR_ADVICE.test(advice);
  return isGrammar && !isBesideCode ? { ...fault, rule: 'grammar' } : undefined;
}

/** Only a payload outlasts the time, and the rest of it is left unread. */
export async function englishFaults(prose: string, isBritish: boolean, milliseconds: number): Promise<LanguageFault[]> {
  await linter.setDialect(isBritish ? Dialect.British : Dialect.American);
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

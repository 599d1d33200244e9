import type { Node } from '@tiptap/pm/model';
import { Fragment } from '@tiptap/pm/model';
import { Transform } from '@tiptap/pm/transform';
import { changeFragment } from '@contract/editor/fragments';
import { suggestInline } from '@contract/editor/suggesting';
import { resolve, suggestionOn } from '@contract/editor/suggestions';
import { t } from '@contract/i18n';
import { escapeRegExp } from '@contract/prose';
import type { SuggestionVerdict } from '@contract/schemas/desk';
import { textFieldsIn, textIn } from '@contract/shared-documents';
import type { Context } from '../../platform/context';
import { forbidden } from '../../platform/errors';
import { Draft } from './draft';
import type { DocumentRef } from './kind';
import { toBase64 } from './news';
import { reconcile } from './reconcile';
import { commitUpdates } from './update-log';

/** Changes a document as if the actor had typed it. Says whether anything changed. */
async function amend(
  context: Context,
  ref: DocumentRef,
  change: (text: Node, field: string) => Node,
  byModel = false,
): Promise<boolean> {
  const { runtime, actor } = context;
  if (!(await ref.kind.mayWrite(context, ref.id))) throw forbidden(t('This text is not open to you for changes.'));
  const draft = new Draft((await reconcile(runtime, ref)).state, {});
  for (const field of textFieldsIn(draft.doc).keys())
    changeFragment(textIn(draft.doc, field), (text) => change(text, field));
  const update = draft.ownUpdate();
  if (!update) return false;
  await commitUpdates(runtime, [{ document: ref.name, authorId: actor.userId, byModel, content: toBase64(update) }]);
  await reconcile(runtime, ref);
  return true;
}

export function decideSuggestions(
  context: Context,
  ref: DocumentRef,
  { accept, ids }: SuggestionVerdict,
  byModel: boolean,
): Promise<boolean> {
  const decided = new Set(ids);
  return amend(context, ref, (text) => resolve(text, ({ id }) => (decided.has(id) ? accept : undefined)).doc, byModel);
}

/** Suggests other words wherever these stand whole in a field's prose. */
export function suggestReplacement(
  context: Context,
  ref: DocumentRef,
  { field, quote, replacement }: { field: string; quote: string; replacement: string },
): Promise<boolean> {
  const whole = new RegExp(`(?<![\\p{L}\\d])${escapeRegExp(quote)}(?![\\p{L}\\d])`, 'gu');
  return amend(context, ref, (text, each) => {
    if (each !== field) return text;
    const places: [at: number, words: Fragment][] = [];
    text.descendants((node, at) => {
      if (node.type.spec.code || suggestionOn(node) || node.marks.some(({ type }) => type.name === 'code'))
        return false;
      for (const { index } of node.text?.matchAll(whole) ?? [])
        places.push([at + index, Fragment.from(replacement ? text.type.schema.text(replacement, node.marks) : null)]);
      return true;
    });
    const change = new Transform(text);
    for (const [at, words] of places.toReversed())
      suggestInline(change, at, at + quote.length, words, { author: context.actor.name });
    return change.doc;
  });
}

import { Box, ListItemButton, ListItemText, Paper, Popper } from '@mui/material';
import { posToDOMRect, type Editor } from '@tiptap/core';
import { NodeViewWrapper, useEditorState, type NodeViewProps } from '@tiptap/react';
import { createContext, useContext, useEffect, useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { uploadIdOf } from '@contract/markdown';
import { figureTarget, targetInWords } from '@contract/markdown-conventions';
import { folded } from '@contract/text';

const KIND_LABELS = { Finding: t('Finding'), Figure: t('Figure'), Section: t('Section') };

export interface Target {
  name: string;
  kind: 'Finding' | 'Figure' | 'Section';
  label: string;
}

/** What a text on this page can refer to. */
export const TargetsContext = createContext<Target[]>([]);

const MOST_OFFERED = 8;
const BEING_TYPED = /(?:^|[\s(])#([\p{L}\d-]{0,30})$/u;

/** With the figures of this very text, which may not be saved yet. */
function useTargets(editor: Editor): Target[] {
  const own: Target[] = [];
  editor.state.doc.descendants(({ type, attrs }) => {
    const id = type.name === 'image' && uploadIdOf(attrs.src as string);
    if (id)
      own.push({ name: figureTarget(id), kind: 'Figure', label: (attrs.alt as string) || t('Without a caption') });
  });
  return [...useContext(TargetsContext).filter(({ name }) => own.every((each) => each.name !== name)), ...own];
}

export function ReferenceView({ node, editor, selected }: NodeViewProps): ReactElement {
  const name = node.attrs.target as string;
  const target = useTargets(editor).find((each) => each.name === name);
  return (
    <NodeViewWrapper
      as="span"
      className="placeholder"
      title={target?.label}
      style={{ outline: selected ? '1px solid' : undefined }}
    >
      {target && target.kind !== 'Finding' ? `${KIND_LABELS[target.kind]}: ${target.label}` : targetInWords(name)}
    </NodeViewWrapper>
  );
}

/** Offers findings, figures and sections while `#` and a word are being typed. Typing on leaves them as text. */
export function ReferencePicker({ editor }: { editor: Editor }): ReactElement | false {
  const typing = useEditorState({
    editor,
    selector() {
      const { $from, empty, from } = editor.state.selection;
      const isProse = empty && editor.isFocused && $from.parent.type.name === 'paragraph' && !editor.isActive('code');
      const query = isProse
        ? BEING_TYPED.exec($from.parent.textBetween(0, $from.parentOffset, undefined, '\ufffc'))?.[1]
        : undefined;
      return query === undefined ? undefined : { query, from: from - query.length - 1, to: from };
    },
  });
  const [dismissedAt, setDismissedAt] = useState<number>();
  const [current, setCurrent] = useState({ query: '', index: 0 });
  if (!typing && dismissedAt !== undefined) setDismissedAt(undefined);
  const matching = useTargets(editor).filter(
    ({ kind, label }) =>
      typing && typing.from !== dismissedAt && folded(`${KIND_LABELS[kind]} ${label}`).includes(folded(typing.query)),
  );
  // Before anything is typed, each kind gets its share of the list.
  const offered = matching
    .filter(
      (target, at) => typing?.query || matching.slice(0, at).filter(({ kind }) => kind === target.kind).length < 3,
    )
    .slice(0, MOST_OFFERED);
  const index = current.query === typing?.query ? Math.min(current.index, offered.length - 1) : 0;
  const choose = (target?: Target): unknown =>
    typing &&
    editor
      .chain()
      .focus()
      .insertContentAt(typing, { type: 'reference', attrs: { target: target?.name } })
      .run();

  useEffect(() => {
    if (!typing || offered.length === 0) return undefined;
    const step = (by: number) => () =>
      setCurrent({ query: typing.query, index: (index + by + offered.length) % offered.length });
    const actions: Record<string, () => unknown> = {
      ...{ ArrowDown: step(1), ArrowUp: step(-1), Escape: () => setDismissedAt(typing.from) },
      ...{ Enter: () => choose(offered[index]), Tab: () => choose(offered[index]) },
    };
    const listening = new AbortController();
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.key in actions)) return;
      event.preventDefault();
      event.stopPropagation();
      actions[event.key]?.();
    }
    editor.view.dom.parentElement?.addEventListener('keydown', onKeyDown, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });

  return (
    typing !== undefined &&
    offered.length > 0 && (
      <Popper
        open
        placement="bottom-start"
        sx={{ zIndex: 'tooltip' }}
        anchorEl={{ getBoundingClientRect: () => posToDOMRect(editor.view, typing.from, typing.from) }}
      >
        <Paper role="listbox" aria-label={t('Refer to')} elevation={6} sx={{ width: 'min(420px, 90vw)', py: 0.5 }}>
          {offered.map((target, at) => (
            <ListItemButton
              key={target.name}
              role="option"
              dense
              selected={at === index}
              aria-selected={at === index}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => choose(target)}
            >
              <ListItemText primary={target.label} slotProps={{ primary: { noWrap: true } }} />
              <Box component="span" sx={{ pl: 1, fontSize: 12, color: 'text.secondary' }}>
                {KIND_LABELS[target.kind]}
              </Box>
            </ListItemButton>
          ))}
        </Paper>
      </Popper>
    )
  );
}

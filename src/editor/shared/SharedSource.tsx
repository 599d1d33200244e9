import { useEffect, useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { textIn } from '@contract/shared-documents';
import { SourceView } from '../SourceView';
import type { SharedDocument } from './document';
import { markdownIn, setText } from './form';

interface SharedSourceProps {
  document: SharedDocument;
  field: string;
  label: string;
  readOnly: boolean;
}

/** Shows others' changes at once, or the next key would write the older text over them. */
export function SharedSource({ document: shared, field, label, readOnly }: SharedSourceProps): ReactElement {
  const fragment = textIn(shared.doc, field);
  const [value, setValue] = useState(() => markdownIn(fragment));
  const isTyping = useRef(false);
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    function show(): void {
      const area = box.current?.querySelector('textarea');
      if (!area) return;
      const [before, caret] = [area.value, area.selectionEnd];
      flushSync(() => setValue(markdownIn(fragment)));
      const isAfterCaret = area.value.startsWith(before.slice(0, caret));
      const moved = Math.max(0, isAfterCaret ? caret : caret + area.value.length - before.length);
      if (area === document.activeElement) area.setSelectionRange(moved, moved);
    }
    const follow = (): void => void (isTyping.current || queueMicrotask(show));
    fragment.observeDeep(follow);
    return () => fragment.unobserveDeep(follow);
  }, [fragment]);

  function onChange(markdown: string): void {
    setValue(markdown);
    isTyping.current = true;
    setText(shared, field, markdown);
    isTyping.current = false;
  }
  return (
    <div ref={box}>
      <SourceView {...{ label, value, onChange, readOnly }} />
    </div>
  );
}

import { useEffect, useRef, type RefObject } from 'react';
import type { YTextEvent } from 'yjs';
import { titleIn } from '@contract/shared-documents';
import type { SharedDocument } from './document';

/** For the title's input. A browser moves the caret to the end when someone else's typing changes the value. */
export function useCaretKept({ doc }: SharedDocument): RefObject<HTMLInputElement | null> {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function follow({ delta, transaction }: YTextEvent): void {
      const element = input.current;
      if (transaction.local || !element || element !== document.activeElement) return;
      let [caret, at] = [element.selectionEnd ?? 0, 0];
      for (const { retain = 0, insert, delete: removed = 0 } of delta) {
        const added = typeof insert === 'string' ? insert.length : 0;
        if (at < caret) caret += added - Math.min(removed, caret - at);
        at += retain + added;
      }
      element.value = titleIn(doc).toJSON();
      element.setSelectionRange(caret, caret);
    }
    titleIn(doc).observe(follow);
    return () => titleIn(doc).unobserve(follow);
  }, [doc]);
  return input;
}

import { useState } from 'react';
import { dropDraft, readDraft, writeDraft } from '../../state/drafts';
import { useDraftKey } from '../../ui/forms/drafts';

/** Typed text that survives a reload. */
export function useKeptText(name: string): [string, (text: string) => void] {
  const key = useDraftKey(`ai:${name}`) ?? '';
  const [text, setText] = useState(() => readDraft<string>(key) ?? '');
  function keep(next: string): void {
    setText(next);
    if (next) writeDraft(key, next);
    else dropDraft(key);
  }
  return [text, keep];
}

import { useEffect, useState } from 'react';
import { useFormContext, type FieldValues } from 'react-hook-form';
import { dropDraft, readDraft, writeDraft } from '../../state/drafts';
import { useSession } from '../../state/session';

interface Draft<Values> {
  /** What the record was when the typing began. */
  base: Values;
  /** What the form opens with. */
  start: Values;
  keep(values: FieldValues): void;
  drop(): void;
}

export function useDraftKey(name: string | undefined): string | undefined {
  const { user } = useSession();
  return name && `${user.id}:${name}`;
}

export function useDraft<Values extends FieldValues>(name: string | undefined, initial: Values): Draft<Values> {
  const key = useDraftKey(name);
  const [draft] = useState((): Draft<Values> => {
    const stored = key ? readDraft<{ base: Values; values: Values }>(key) : undefined;
    const base = stored?.base ?? initial;
    return {
      base,
      start: stored?.values ?? initial,
      keep: (values) => key && writeDraft(key, { base, values }),
      drop: () => key && dropDraft(key),
    };
  });
  return draft;
}

export function DraftKeeper({ draft }: { draft: Draft<FieldValues> }): null {
  const { subscribe } = useFormContext();
  useEffect(
    () =>
      subscribe({
        formState: { values: true, isDirty: true },
        callback: ({ values, isDirty }) => isDirty && draft.keep(values),
      }),
    [subscribe, draft],
  );
  return null;
}

import { useQueryClient } from '@tanstack/react-query';
import { atom, getDefaultStore } from 'jotai';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { api } from '../../dataProvider/http';
import { readDraft } from '../../state/drafts';
import { signInEndedAtom } from '../../state/session';
import { useDraftKey } from '../forms/drafts';
import { Autosaver, SAVE_STATES, type SaveState, type Snapshot } from './autosaver';

interface Versioned {
  id: string;
  version?: number;
}

/** How one kind of record is edited. */
export interface Editable<Item, Values> {
  resource: string;
  /** The field of a reply that holds the record. */
  name: string;
  valuesOf(record: Item): Values;
  bodyOf?(changes: Partial<Values>): object;
  fieldOf?(name: string): string;
}

export type Autosaved<Values extends object> = Snapshot<Values> & Pick<Autosaver<Values>, 'set' | 'settle'>;

const open = new Set<{ snapshot: { state: SaveState }; flush(): Promise<void> }>();
const worstState = (): SaveState =>
  SAVE_STATES.find((state) => [...open].some(({ snapshot }) => snapshot.state === state)) ?? 'saved';

/** The worst state among the records on the page. */
export const saveStateAtom = atom<SaveState>('saved');

/** For a step that must include what was just typed, such as submitting a report. */
export async function saveEverything(): Promise<void> {
  // The second pass takes what was typed while a save was on its way.
  for (let pass = 0; pass < 2; pass += 1) await Promise.all([...open].map((saver) => saver.flush()));
  if (worstState() !== 'saved') throw new Error('Some of your changes on this page are not saved yet.');
}

/** Tells whether this browser holds edits to a record that the server has not taken. */
export function useHasUnsentEdits(): (id: string) => boolean {
  const prefix = useDraftKey('edits:');
  return (id) => readDraft(`${prefix}${id}`) !== undefined;
}

export function useAutosave<Item extends Versioned, Values extends object>(
  editable: Editable<Item, Values>,
  record: Item,
): Autosaved<Values> {
  const draftKey = useDraftKey(`edits:${record.id}`) ?? '';
  const client = useQueryClient();
  const [saver] = useState(() => {
    const { resource, name, valuesOf, bodyOf, fieldOf } = editable;
    const storedOf = (item: Item): { version: number; values: Values } => ({
      version: item.version ?? 0,
      values: valuesOf(item),
    });
    return new Autosaver<Values>(storedOf(record), {
      draftKey,
      fieldOf,
      canSend: () => !getDefaultStore().get(signInEndedAtom),
      currentIn: ({ body }) => storedOf(body[name] as Item),
      async save(changes, version) {
        const reply = await api.post<Record<string, Item>>(`${resource}/${record.id}`, {
          ...(bodyOf?.(changes) ?? changes),
          version,
        });
        // Lists are cached for minutes, and must not show the older text.
        void client.invalidateQueries({ queryKey: [resource], refetchType: 'none' });
        client.setQueriesData({ queryKey: [resource, 'getOne', { id: record.id }] }, reply[name]);
        return storedOf(reply[name] as Item);
      },
    });
  });

  useEffect(
    () => saver.receive({ version: record.version ?? 0, values: editable.valuesOf(record) }),
    [saver, editable, record],
  );
  useEffect(() => {
    const report = (): void => getDefaultStore().set(saveStateAtom, worstState());
    const send = (): void => void saver.flush();
    const unsubscribe = saver.subscribe(report);
    open.add(saver);
    report();
    send();
    addEventListener('online', send);
    return () => {
      removeEventListener('online', send);
      unsubscribe();
      open.delete(saver);
      report();
      void saver.close();
    };
  }, [saver]);

  return { ...useSyncExternalStore(saver.subscribe, () => saver.snapshot), set: saver.set, settle: saver.settle };
}

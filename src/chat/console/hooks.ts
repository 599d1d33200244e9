import { atom, useAtomValue } from 'jotai';
import type { ChatPreferences } from '@contract/schemas/chat';
import { useRead } from '../../dataProvider/hooks';
import type { ChatSocket } from '../connection';
import { consoleAtom } from '../state';

export const staffLinkAtom = atom<{ socket(): ChatSocket | undefined } | null>(null);

export function useStaffSocket(): ChatSocket | undefined {
  // The socket is made after its token arrives, which this state follows.
  useAtomValue(consoleAtom);
  return useAtomValue(staffLinkAtom)?.socket();
}

export function usePreferences(): { preferences?: ChatPreferences; error: Error | null } {
  const { data, error } = useRead('GET /chatpreferences');
  return { ...data, error };
}

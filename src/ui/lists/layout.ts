import { createContext, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { useSession } from '../../state/session';

/** What a list page lets its table do beyond showing rows. */
export interface ListLayout {
  /** The columns that the reader has chosen, in order. None means the usual ones. */
  columns: string[];
  setColumns: (columns: string[]) => void;
  /** By field: the values to offer, where the server would take any text. */
  choices: Record<string, string[]>;
}

export const ListLayoutContext = createContext<ListLayout | undefined>(undefined);

/** Kept in this browser, for each person and list. */
export function useChosenColumns(): Pick<ListLayout, 'columns' | 'setColumns'> {
  const key = `columns:${useSession().user.id}:${useLocation().pathname}`;
  const [stored, setStored] = useState(() => localStorage.getItem(key) ?? '');
  return {
    columns: stored.split('\n').filter(Boolean),
    setColumns(columns) {
      localStorage.setItem(key, columns.join('\n'));
      setStored(columns.join('\n'));
    },
  };
}

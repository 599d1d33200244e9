import { useAtomValue } from 'jotai';
import { useEffect } from 'react';
import { brandingAtom } from '../state/shell';

export function useTitle(title: string | undefined): void {
  const brand = useAtomValue(brandingAtom)?.displayName ?? 'Sallyport';
  useEffect(() => {
    if (title) document.title = `${title} · ${brand}`;
  }, [title, brand]);
}

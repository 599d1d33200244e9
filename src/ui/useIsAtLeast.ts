import { useSyncExternalStore } from 'react';
import { BREAKPOINTS, RESIZE_DEBOUNCE_MS } from '@contract/constants';

function onResize(notify: () => void): () => void {
  let timer: number | undefined;
  const debounced = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(notify, RESIZE_DEBOUNCE_MS);
  };
  window.addEventListener('resize', debounced);
  return () => {
    clearTimeout(timer);
    window.removeEventListener('resize', debounced);
  };
}

export function useIsAtLeast(breakpoint: keyof typeof BREAKPOINTS): boolean {
  return useSyncExternalStore(onResize, () => window.innerWidth >= BREAKPOINTS[breakpoint]);
}

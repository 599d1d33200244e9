import { useEffect } from 'react';
import { useLocation } from 'react-router-dom';
import type { Setting } from './findable';

const CONTROLS = '[role=combobox], input, textarea';

/** Brings the setting that was searched for into view, and gives it the focus, once its tab has loaded. */
export function useShownSetting(): void {
  const { key, state } = useLocation();
  const setting = (state as Setting['state'] | null)?.setting;
  useEffect(() => {
    if (!setting) return undefined;
    function show(): void {
      const names = document.querySelectorAll<HTMLElement>(
        '[role=tabpanel] :is(h2, h3, label, .MuiFormLabel-root, button:not([role=tab]))',
      );
      const name = [...names].find(({ textContent }) => textContent.replace(/\s*\*$/, '') === setting);
      if (!name) return;
      watcher.disconnect();
      const target = (name.closest('.MuiFormControl-root') ?? name).querySelector<HTMLElement>(CONTROLS) ?? name;
      if (target.tabIndex < 0) target.tabIndex = -1;
      // After the new page has been scrolled to its top.
      requestAnimationFrame(() => {
        name.scrollIntoView({ block: 'center' });
        target.focus({ preventScroll: true });
      });
    }
    const watcher = new MutationObserver(show);
    watcher.observe(document.body, { childList: true, subtree: true });
    show();
    return () => watcher.disconnect();
  }, [key, setting]);
}

import { useLocation } from 'react-router-dom';

/** What the sign-in pages hand on to each other. It lives in the history entry, so it survives a reload. */
export interface Journey {
  /** The page that was asked for. */
  next?: string;
  /** Set when one of the demo's accounts is signing in. */
  demoEmail?: string;
  notice?: string;
}

export function useJourney(): Journey {
  return (useLocation().state as Journey | null) ?? {};
}

import { useEffect, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { askAsVisitor } from '../../authProvider/session';
import { ApiFailure, messageOf } from '../../dataProvider/http';

export type LinkState<Details> = { details: Details } | { error: string; code?: string };

export function useToken(): string {
  return useSearchParams()[0].get('token') || 'missing';
}

/** Looks at a link, which changes nothing. A failure is returned rather than thrown, for the page to show. */
function startLink<Details>(kind: 'activate' | 'reset', token: string): Promise<LinkState<Details>> {
  return askAsVisitor<{ details: Details }>(`${kind}/start`, { token }).catch((error: unknown) => ({
    error: messageOf(error),
    code: error instanceof ApiFailure ? error.body.code : undefined,
  }));
}

export function useLink<Details>(kind: 'activate' | 'reset'): LinkState<Details> | undefined {
  const token = useToken();
  const [state, setState] = useState<LinkState<Details>>();
  useEffect(() => void startLink<Details>(kind, token).then(setState), [kind, token]);
  return state;
}

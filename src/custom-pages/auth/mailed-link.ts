import { useEffect, useState } from 'react';
import { useLocation } from 'react-router-dom';
import type { ReplyOf } from '@contract/api';
import { askAsVisitor } from '../../authProvider/session';
import { ApiFailure, messageOf } from '../../dataProvider/failure';

type Kind = 'activate' | 'reset';

export type LinkState<Of extends Kind> = ReplyOf<`POST /auth/${Of}/start`> | { error: string; code?: string };

export const NO_TOKEN = 'missing';

export function useToken(): string {
  const { hash, search } = useLocation();
  return new URLSearchParams(hash.slice(1) || search).get('token') || NO_TOKEN;
}

/** Looks at a link, which changes nothing. A failure is returned rather than thrown, for the page to show. */
function startLink<Of extends Kind>(kind: Of, token: string): Promise<LinkState<Of>> {
  return (askAsVisitor(`POST /auth/${kind as Kind}/start`, { token }) as Promise<LinkState<Of>>).catch(
    (error: unknown) => ({
      error: messageOf(error),
      code: error instanceof ApiFailure ? error.body.code : undefined,
    }),
  );
}

export function useLink<Of extends Kind>(kind: Of): LinkState<Of> | undefined {
  const token = useToken();
  const [state, setState] = useState<LinkState<Of>>();
  useEffect(() => void startLink(kind, token).then(setState), [kind, token]);
  return state;
}

import { LinearProgress } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import type { ReplyOf } from '@contract/api';
import { t } from '@contract/i18n';
import { authProvider } from '../../authProvider';
import { messageOf } from '../../dataProvider/failure';
import { AuthHeading } from '../auth/AuthForm';
import { useToken } from '../auth/mailed-link';

interface LinkedProps<Name extends 'POST /offer/open' | 'POST /questionnaire/open'> {
  read: Name;
  children: (reply: ReplyOf<Name>, token: string) => ReactElement;
}

/** Opens the mailed link that is in the address, or says why it does not work. */
export function Linked<Name extends 'POST /offer/open' | 'POST /questionnaire/open'>({
  read,
  children,
}: LinkedProps<Name>): ReactElement {
  const token = useToken();
  const [state, setState] = useState<{ reply: unknown } | { error: unknown }>();
  useEffect(() => {
    const name: 'POST /offer/open' | 'POST /questionnaire/open' = read;
    authProvider.call(name, { body: { token } }).then(
      (reply) => setState({ reply }),
      (error: unknown) => setState({ error }),
    );
  }, [read, token]);
  if (!state) return <LinearProgress aria-label={t('Loading')} />;
  if ('error' in state) return <AuthHeading title={t('This link cannot be opened')} text={messageOf(state.error)} />;
  return children(state.reply as ReplyOf<Name>, token);
}

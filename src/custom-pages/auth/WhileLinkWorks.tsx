import { LinearProgress } from '@mui/material';
import { useEffect, useState, type ReactNode } from 'react';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
import { authProvider } from '../../authProvider';
import { ApiFailure } from '../../dataProvider/failure';
import { AuthStep } from './AuthStep';
import { useToken } from './mailed-link';

type Kind = BodyOf<'POST /auth/link'>['kind'];

const WAYS_ON: Partial<Record<Kind, { label: string; to: string }>> = {
  lockdown: { label: t('Reset your password'), to: '/auth/forgot' },
};

/** Shows a link's form, unless the link is used, expired or unknown. Any other failure is the form's to report. */
export function WhileLinkWorks({ kind, children }: { kind: Kind; children: ReactNode }): ReactNode {
  const token = useToken();
  const [looked, setLooked] = useState<{ problem?: string }>();
  useEffect(() => {
    authProvider.call('POST /auth/link', { body: { kind, token } }).then(
      () => setLooked({}),
      (error: unknown) =>
        setLooked(
          error instanceof ApiFailure && error.body.code?.startsWith('link-') ? { problem: error.message } : {},
        ),
    );
  }, [kind, token]);
  if (!looked) return <LinearProgress aria-label={t('Loading')} />;
  return looked.problem ? (
    <AuthStep title={t('This link cannot be used')} text={looked.problem} {...WAYS_ON[kind]} />
  ) : (
    children
  );
}

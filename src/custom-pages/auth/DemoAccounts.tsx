import { Alert, Box, ButtonBase, Divider, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useEffect, useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { ROLE_LABELS } from '@contract/roles';
import type { DemoAccount } from '@contract/schemas/auth';
import { authProvider } from '../../authProvider';
import { messageOf } from '../../dataProvider/failure';
import { isDemoAtom } from '../../state/shell';

/** The demo's accounts, which go through the real sign-in. */
export function DemoAccounts({ signIn }: { signIn: (account: DemoAccount) => Promise<void> }): ReactElement | null {
  const isDemo = useAtomValue(isDemoAtom);
  const [accounts, setAccounts] = useState<DemoAccount[]>([]);
  const [problem, setProblem] = useState<string>();
  const fail = (error: unknown): void => setProblem(messageOf(error));
  useEffect(() => {
    if (isDemo) authProvider.call('GET /demo/accounts').then((reply) => setAccounts(reply.accounts), fail);
  }, [isDemo]);

  if (!isDemo) return null;
  return (
    <section aria-label={t('Sample accounts')}>
      <Divider sx={{ my: 3, typography: 'caption', color: 'text.secondary' }}>{t('or try a sample account')}</Divider>
      {problem && (
        <Alert severity="error" sx={{ mb: 2 }}>
          {problem}
        </Alert>
      )}
      <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 1 }}>
        {accounts.map((account) => (
          <ButtonBase
            key={account.key}
            onClick={() => void signIn(account).catch(fail)}
            sx={{
              display: 'block',
              minWidth: 0,
              textAlign: 'left',
              px: 1.5,
              py: 1,
              border: 1,
              borderColor: 'divider',
              borderRadius: 1,
              '&:hover': { bgcolor: 'action.hover' },
            }}
          >
            <Typography component="div" sx={{ fontWeight: 600 }}>
              {account.roles.map((role) => ROLE_LABELS[role]).join(', ')}
            </Typography>
            <Typography variant="caption" component="div" color="textSecondary" noWrap>
              {account.companyName}
            </Typography>
          </ButtonBase>
        ))}
      </Box>
    </section>
  );
}

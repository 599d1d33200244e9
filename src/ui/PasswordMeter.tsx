import { Box, Typography } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { LEAST_PASSWORD_SCORE } from '@contract/constants';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';

const TYPING_PAUSE_MS = 200;
const VERDICTS = [
  t('Far too easy to guess'),
  t('Too easy to guess'),
  t('Still too easy to guess'),
  t('Good'),
  t('Strong'),
];

export function PasswordMeter({ password, ownWords }: { password: string; ownWords: string[] }): ReactElement {
  const [score, setScore] = useState(0);
  const words = ownWords.join('\n');
  useEffect(() => {
    if (!password) return undefined;
    const rate = async (): Promise<void> =>
      setScore((await import('@contract/password-strength')).scorePassword(password, words.split('\n')));
    // The server judges the password too, so the form works without the word lists.
    const timer = setTimeout(() => void rate().catch(() => undefined), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [password, words]);

  const isShort = password.length < LIMITS.passwordMinCharacters;
  const bars = password ? Math.max(1, isShort ? Math.min(score, 2) : score) : 0;
  const color = bars >= LEAST_PASSWORD_SCORE ? 'success.main' : 'error.main';
  return (
    <Box sx={{ my: 1 }}>
      <Box sx={{ display: 'flex', gap: 0.5, mb: 0.5 }}>
        {[1, 2, 3, 4].map((bar) => (
          <Box key={bar} sx={{ flex: 1, height: 4, borderRadius: 1, bgcolor: bar <= bars ? color : 'divider' }} />
        ))}
      </Box>
      <Typography role="status" variant="caption" color="textSecondary">
        {isShort
          ? t('At least {passwordMinCharacters} characters. A few unrelated words work well.', {
              passwordMinCharacters: LIMITS.passwordMinCharacters,
            })
          : VERDICTS[score]}
      </Typography>
    </Box>
  );
}

import { Box, Button, Stack, Typography } from '@mui/material';
import { QRCodeSVG } from 'qrcode.react';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';

export function AuthenticatorKey({ secret, otpauthUrl }: { secret: string; otpauthUrl: string }): ReactElement {
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 2, alignItems: 'center' }}>
      <QRCodeSVG value={otpauthUrl} size={148} marginSize={3} title={t('QR code for your authenticator app')} />
      <Box sx={{ flex: '1 1 160px' }}>
        <Typography sx={{ mb: 1 }}>{t('Scan this with your authenticator app, or type the key:')}</Typography>
        <code data-testid="authenticator-key">{secret.match(/.{1,4}/g)?.join(' ')}</code>
      </Box>
    </Box>
  );
}

export function RecoveryCodes({ codes }: { codes: string[] }): ReactElement {
  return (
    <Stack spacing={1.5}>
      <Box
        component="pre"
        sx={{ m: 0, p: 2, textAlign: 'center', lineHeight: 1.8, bgcolor: 'background.default', borderRadius: 1 }}
      >
        {codes.join('\n')}
      </Box>
      <Button
        variant="outlined"
        download="recovery-codes.txt"
        href={`data:text/plain,${encodeURIComponent(`${codes.join('\n')}\n`)}`}
      >
        {t('Download the codes')}
      </Button>
    </Stack>
  );
}

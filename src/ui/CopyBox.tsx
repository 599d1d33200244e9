import { Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { t } from '@contract/i18n';

/** Text that is to be taken elsewhere exactly as it is. */
export function CopyBox({ text }: { text: string }): ReactElement {
  const notify = useNotify();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      notify(t('Copied.'), { type: 'success' });
    } catch {
      notify(t('The browser did not allow that. Select the text and copy it.'), { type: 'error' });
    }
  }
  return (
    <Box sx={{ display: 'flex', alignItems: 'start', gap: 1, p: 1.5, borderRadius: 1, bgcolor: 'action.hover' }}>
      <Box component="code" sx={{ flex: 1, py: 0.5, fontSize: 13, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {text}
      </Box>
      <Button size="small" onClick={() => void copy()}>
        {t('Copy')}
      </Button>
    </Box>
  );
}

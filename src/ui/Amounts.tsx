import { Box } from '@mui/material';
import type { ReactElement } from 'react';

const LOOKS = {
  plain: {},
  muted: { typography: 'caption', color: 'text.secondary' },
  strong: { typography: 'h2' },
};

/** A label on the left and its figure on the right. */
export function AmountRow({
  label,
  amount,
  look = 'plain',
}: {
  label: string;
  amount: string;
  look?: keyof typeof LOOKS;
}): ReactElement {
  return (
    <Box sx={{ display: 'flex', justifyContent: 'space-between', gap: 2, ...LOOKS[look] }}>
      <Box component="span" sx={{ overflowWrap: 'anywhere' }}>
        {label}
      </Box>
      <Box component="span" sx={{ whiteSpace: 'nowrap' }}>
        {amount}
      </Box>
    </Box>
  );
}

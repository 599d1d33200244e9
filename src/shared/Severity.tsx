import { Box, useTheme } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { formatNumber } from '@contract/numbers';
import { SEVERITIES, SEVERITY_COLORS, SEVERITY_LABELS, type Severity, type SeverityCounts } from '@contract/severity';
import { inSentence } from '@contract/text';
import { chipShape } from '../ui/StatusChip';

/** The word and a number of bars say what the colour says. */
export function SeverityChip({ severity, count }: { severity: Severity; count?: number }): ReactElement {
  const { ink, tint } = SEVERITY_COLORS[useTheme().palette.mode][severity];
  const bars = SEVERITIES.length - 1 - SEVERITIES.indexOf(severity);
  return (
    <Box component="span" sx={{ ...chipShape, color: ink, bgcolor: tint }}>
      <svg aria-hidden width="11" height="10" fill="currentColor">
        {[0, 1, 2, 3].map((bar) => (
          <rect key={bar} x={bar * 3} y={6 - bar * 2} width="2" height={4 + bar * 2} opacity={bar < bars ? 1 : 0.25} />
        ))}
      </svg>
      {count === undefined
        ? SEVERITY_LABELS[severity]
        : `${formatNumber(count)} ${inSentence(SEVERITY_LABELS[severity])}`}
    </Box>
  );
}

export function SeverityTally({ counts, none = t('None') }: { counts: SeverityCounts; none?: string }): ReactElement {
  const present = SEVERITIES.filter((severity) => counts[severity] > 0);
  return (
    <Box component="span" sx={{ display: 'inline-flex', flexWrap: 'wrap', gap: 0.5, color: 'text.secondary' }}>
      {present.length === 0
        ? none
        : present.map((severity) => <SeverityChip key={severity} severity={severity} count={counts[severity]} />)}
    </Box>
  );
}

import { alpha, Box } from '@mui/material';
import type { ReactElement } from 'react';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'error';

export const chipShape = {
  display: 'inline-flex',
  alignItems: 'center',
  gap: 0.75,
  px: 1,
  py: 0.375,
  borderRadius: 0.75,
  typography: 'caption',
  fontWeight: 600,
  whiteSpace: 'nowrap',
};

export function StatusChip({ label, tone = 'neutral' }: { label: string; tone?: Tone }): ReactElement {
  return (
    <Box
      component="span"
      sx={({ palette }) => {
        const ink = tone === 'neutral' ? palette.text.secondary : palette[tone].main;
        return { ...chipShape, borderRadius: 4, color: ink, border: `1px solid ${alpha(ink, 0.35)}`, py: 0.25 };
      }}
    >
      <Box component="span" sx={{ width: 6, height: 6, borderRadius: '50%', bgcolor: 'currentColor' }} />
      {label}
    </Box>
  );
}

/** The chip for one lifecycle. A state with no tone is neutral. */
export function statusChipOf<State extends string>(
  labels: Record<State, string>,
  tones: Partial<Record<NoInfer<State>, Tone>>,
): (props: { state: State }) => ReactElement {
  return function StateChip({ state }) {
    return <StatusChip label={labels[state]} tone={tones[state]} />;
  };
}

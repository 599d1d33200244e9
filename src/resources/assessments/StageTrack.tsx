import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { STAGE_LABELS, stagesUpTo, type Stage } from '@contract/lifecycles/assessments';

const TRACK = stagesUpTo('closed').slice(1);

export function StageTrack({ stage }: { stage: Stage }): ReactElement {
  const reached = TRACK.indexOf(stage);
  return (
    <Box
      component="ol"
      aria-label={t('Stages')}
      sx={{ display: 'grid', gridAutoFlow: 'column', gridAutoColumns: '1fr', gap: 0.75, m: 0, p: 0, listStyle: 'none' }}
    >
      {TRACK.map((step, index) => (
        <Box
          component="li"
          key={step}
          aria-current={index === reached ? 'step' : undefined}
          sx={{ minWidth: 0, typography: 'caption', color: index === reached ? 'text.primary' : 'text.secondary' }}
        >
          <Box sx={{ height: 4, mb: 0.75, borderRadius: 1, bgcolor: index <= reached ? 'primary.main' : 'divider' }} />
          <Box component="span" sx={{ display: { xs: 'none', sm: 'inline' } }}>
            {STAGE_LABELS[step]}
          </Box>
        </Box>
      ))}
    </Box>
  );
}

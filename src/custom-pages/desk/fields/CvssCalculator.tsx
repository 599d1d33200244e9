import {
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Tab,
  Tabs,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
} from '@mui/material';
import { useState, type ReactElement } from 'react';
import { CVSS_VERSIONS, scoreCvss, type CvssVersion } from '@contract/cvss';
import { t } from '@contract/i18n';
import { formatScore } from '@contract/numbers';
import { SeverityChip } from '../../../shared/Severity';
import { useIsAtLeast } from '../../../ui/useIsAtLeast';
import { groupOf, wordsFor } from './cvss-words';

type Chosen = Record<string, string>;

function Choice({
  name,
  value,
  choices,
  onChange,
}: {
  name: string;
  value?: string;
  choices: [string, string][];
  onChange: (value: string) => void;
}): ReactElement {
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 2, py: 0.5 }}>
      <Typography sx={{ flex: { xs: '1 1 100%', sm: '0 0 270px' } }}>{name}</Typography>
      <ToggleButtonGroup
        exclusive
        size="small"
        color="primary"
        aria-label={name}
        value={value ?? null}
        onChange={(_event, next: string | null) => next && onChange(next)}
        sx={{ flexWrap: 'wrap' }}
      >
        {choices.map(([id, label]) => (
          <ToggleButton key={id} value={id} sx={{ textTransform: 'none', py: 0.5, px: 1.25 }}>
            {label}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
    </Box>
  );
}

function metricsOf(vector: string | null): Chosen {
  const cvss = scoreCvss(vector ?? '');
  return 'vector' in cvss ? (Object.fromEntries(cvss.vector.split('/').map((part) => part.split(':'))) as Chosen) : {};
}

interface CvssCalculatorProps {
  vector: string | null;
  onUse: (vector: string) => void;
  onClose: () => void;
}

export function CvssCalculator({ vector, onUse, onClose }: CvssCalculatorProps): ReactElement {
  const [version, setVersion] = useState<CvssVersion>(() => (metricsOf(vector).CVSS === '4.0' ? '4.0' : '3.1'));
  // Each version keeps its own answers, since one letter can mean two things.
  const [answers, setAnswers] = useState<Partial<Record<CvssVersion, Chosen>>>(() => ({
    [version]: metricsOf(vector),
  }));
  const [group, setGroup] = useState(t('Base'));
  const chosen = answers[version] ?? {};
  const { base, optional } = CVSS_VERSIONS[version];
  const metrics = [
    ...[...base].map(([metric, values]) => ({ metric, values, group: t('Base') })),
    ...[...optional].map(([metric, values]) => ({ metric, values: ['X', ...values], group: groupOf(version, metric) })),
  ];
  const parts = metrics.flatMap(({ metric }) =>
    chosen[metric] && chosen[metric] !== 'X' ? `${metric}:${chosen[metric]}` : [],
  );
  const cvss = scoreCvss([`CVSS:${version}`, ...parts].join('/'));
  return (
    <Dialog
      open
      onClose={onClose}
      maxWidth="md"
      fullScreen={!useIsAtLeast('sm')}
      slotProps={{ paper: { sx: { maxWidth: 800 } } }}
    >
      <DialogTitle>{t('CVSS calculator')}</DialogTitle>
      <DialogContent>
        <Choice
          name={t('Version')}
          value={version}
          choices={[
            ['3.1', '3.1'],
            ['4.0', '4.0'],
          ]}
          onChange={(next) => {
            setVersion(next as CvssVersion);
            setGroup(t('Base'));
          }}
        />
        <Tabs
          value={group}
          onChange={(_event, next: string) => setGroup(next)}
          aria-label={t('Metric group')}
          sx={{ mb: 1, borderBottom: 1, borderColor: 'divider' }}
        >
          {[...new Set(metrics.map((each) => each.group))].map((name) => (
            <Tab key={name} value={name} label={name} />
          ))}
        </Tabs>
        {metrics
          .filter((each) => each.group === group)
          .map(({ metric, values }) => {
            const words = wordsFor(version, metric);
            return (
              <Choice
                key={metric}
                name={words.name}
                value={chosen[metric] ?? 'X'}
                choices={values.map((value) => [value, words.values[value] ?? value])}
                onChange={(value) => setAnswers({ ...answers, [version]: { ...chosen, [metric]: value } })}
              />
            );
          })}
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2, flexWrap: 'wrap', gap: 1 }}>
        <Box role="status" sx={{ mr: 'auto', display: 'flex', alignItems: 'center', gap: 1 }}>
          {'score' in cvss ? (
            <>
              <Typography variant="h1" component="span">
                {formatScore(cvss.score)}
              </Typography>
              <SeverityChip severity={cvss.severity} />
            </>
          ) : (
            t('Choose a value for each base metric.')
          )}
        </Box>
        <Button color="inherit" onClick={onClose}>
          {t('Cancel')}
        </Button>
        <Button
          variant="contained"
          disabled={!('vector' in cvss)}
          onClick={() => 'vector' in cvss && onUse(cvss.vector)}
        >
          {t('Use this vector')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

import { Alert, Box, Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Check } from '@contract/schemas/assessments';
import { dataProvider } from '../../dataProvider';
import { saveEverything } from '../../editor/shared/sending';
import { useGoTo } from '../../shared/desk-places';
import { ActionButton } from '../../ui/ActionButton';
import { QUIET } from '../../ui/Rows';

/** The worst first. */
const RULE_LABELS: Record<string, string> = {
  secret: t('Unmasked secrets'),
  'other-customer': t('Other customers’ names'),
  'missing-field': t('Empty required fields'),
  placeholder: t('Placeholders and notes to self'),
  'broken-reference': t('Broken references'),
  'summary-count': t('Counts in the summary'),
  'out-of-scope': t('Assets outside the scope'),
  'severity-mismatch': t('Severities that differ from the vector'),
  unchanged: t('Unchanged since the last round'),
  duplicate: t('Likely duplicates'),
  unplaced: t('Not in the risk matrix'),
  'missing-summary': t('No executive summary'),
  'missing-section': t('Empty sections'),
  'missing-evidence': t('No evidence'),
  'missing-remediation': t('No remediation'),
  'missing-asset': t('No affected asset'),
  grammar: t('Grammar'),
  spelling: t('Spelling'),
  unfinished: t('Not yet checked'),
};
const RULES = Object.keys(RULE_LABELS);
const GRAVE = ['other-customer', 'secret'];
const PAGE = 50;

const isGrave = (checks: Check[]): boolean => checks.some(({ blocks, rule }) => blocks || GRAVE.includes(rule));

export function groupsOf(checks: Check[]): Check[][] {
  return [...new Set([...RULES, ...checks.map(({ rule }) => rule)])]
    .map((rule) => checks.filter((check) => check.rule === rule))
    .filter(({ length }) => length > 0)
    .toSorted((a, b) => Number(isGrave(b)) - Number(isGrave(a)));
}

function Fixes({ assessmentId: id, check }: { assessmentId: string; check: Check }): ReactElement | undefined {
  const { rule, findingId, field, quote, suggestions = [] } = check;
  if (!field || !quote) return undefined;
  const fix = (replacement?: string) => async (): Promise<void> => {
    await saveEverything();
    await dataProvider.call('POST /assessments/:id/fixes', { id, body: { findingId, field, quote, replacement } });
  };
  return (
    <>
      {rule === 'secret' && (
        <ActionButton label={t('Mask it')} button={QUIET} action={fix()} done={t('The secret is masked.')} />
      )}
      {(field === 'title' ? [] : suggestions).map((words) => (
        <ActionButton
          key={words}
          label={words ? t('Suggest “{words}”', { words }) : t('Suggest removing it')}
          button={QUIET}
          action={fix(words)}
          done={t('It is in the text as a suggestion.')}
        />
      ))}
      {rule === 'spelling' && (
        <ActionButton
          label={t('Add to dictionary')}
          button={QUIET}
          action={() => dataProvider.call('POST /words', { body: { word: quote } })}
        />
      )}
    </>
  );
}

interface CheckGroupProps {
  assessmentId: string;
  /** Of one rule. */
  checks: Check[];
  /** How many show until more are asked for. */
  first: number;
  /** The button for a check that has no place. */
  again: ReactElement;
}

export function CheckGroup({ assessmentId, checks, first, again }: CheckGroupProps): ReactElement {
  const [limit, setLimit] = useState(first);
  const goTo = useGoTo(assessmentId);
  const rule = checks[0]?.rule ?? '';
  const label = RULE_LABELS[rule] ?? rule;
  return (
    <Alert
      severity={isGrave(checks) ? 'error' : 'warning'}
      role="group"
      aria-label={label}
      sx={{
        py: 0,
        overflowWrap: 'anywhere',
        '& button': { color: 'inherit', textDecoration: 'underline', py: 0, px: 0.625, minWidth: 0, textAlign: 'left' },
      }}
    >
      <strong>
        {label} ({checks.length})
      </strong>
      {checks.slice(0, limit).map((check, index) => (
        <Box key={`${index} ${check.message}`} role="status" sx={{ mt: 0.75 }}>
          {check.message}
          {check.blocks && <strong> {t('This blocks approval.')}</strong>}
          <Box sx={{ ml: -0.625 }}>
            {check.field ? (
              <Button
                {...QUIET}
                onClick={() => goTo({ findingId: check.findingId, field: check.field, quote: check.quote })}
              >
                {t('Go there')}
              </Button>
            ) : (
              again
            )}
            <Fixes {...{ assessmentId, check }} />
          </Box>
        </Box>
      ))}
      {checks.length > limit && (
        <Box sx={{ mt: 0.5, ml: -0.625 }}>
          <Button {...QUIET} onClick={() => setLimit(limit + PAGE)}>
            {t('Show {page} more', { page: Math.min(PAGE, checks.length - limit) })}
          </Button>
        </Box>
      )}
    </Alert>
  );
}

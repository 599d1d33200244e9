import { Alert, Box, Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Check } from '@contract/schemas/assessments';
import { dataProvider } from '../../dataProvider';
import { saveEverything } from '../../editor/shared/sending';
import { useGoTo } from '../../shared/desk-places';
import { ActionButton } from '../../ui/ActionButton';
import { QUIET } from '../../ui/Rows';

/** The worst first. */
const RULE_LABELS: Record<string, string> = {
  secret: 'Unmasked secrets',
  'other-customer': 'Other customers’ names',
  'missing-field': 'Empty required fields',
  placeholder: 'Placeholders and notes to self',
  'broken-reference': 'Broken references',
  'summary-count': 'Counts in the summary',
  'out-of-scope': 'Assets outside the scope',
  'severity-mismatch': 'Severities that differ from the vector',
  unchanged: 'Unchanged since the last round',
  duplicate: 'Likely duplicates',
  unplaced: 'Not in the risk matrix',
  'missing-summary': 'No executive summary',
  'missing-section': 'Empty sections',
  'missing-evidence': 'No evidence',
  'missing-remediation': 'No remediation',
  'missing-asset': 'No affected asset',
  grammar: 'Grammar',
  spelling: 'Spelling',
  unfinished: 'Not yet checked',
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
      {rule === 'secret' && <ActionButton label="Mask it" button={QUIET} action={fix()} done="The secret is masked." />}
      {(field === 'title' ? [] : suggestions).map((words) => (
        <ActionButton
          key={words}
          label={words ? `Suggest “${words}”` : 'Suggest removing it'}
          button={QUIET}
          action={fix(words)}
          done="It is in the text as a suggestion."
        />
      ))}
      {rule === 'spelling' && (
        <ActionButton
          label="Add to dictionary"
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
          {check.blocks && <strong> This blocks approval.</strong>}
          <Box sx={{ ml: -0.625 }}>
            {check.field ? (
              <Button
                {...QUIET}
                onClick={() => goTo({ findingId: check.findingId, field: check.field, quote: check.quote })}
              >
                Go there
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
            Show {Math.min(PAGE, checks.length - limit)} more
          </Button>
        </Box>
      )}
    </Alert>
  );
}

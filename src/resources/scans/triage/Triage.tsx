import { Alert, Box, Button, Card, MenuItem, TextField, Typography } from '@mui/material';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { DataTable, ListBase, useListContext } from 'react-admin';
import { Link, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { OBSERVATION_CHANGE_LABELS, OBSERVATION_STATUS_LABELS } from '@contract/lifecycles/scans';
import type { ObservationFilter, RuleGroup, Scan } from '@contract/schemas/scans';
import { SEVERITY_LABELS } from '@contract/severity';
import { dataProvider } from '../../../dataProvider';
import { useAll } from '../../../dataProvider/hooks';
import { SeverityChip } from '../../../shared/Severity';
import { Identity } from '../../../ui/Identity';
import { fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { SearchBox } from '../../../ui/lists/SearchBox';
import { SelectPage, SelectRow } from '../../../ui/lists/SelectBox';
import { useSelectionOfThisSearch } from '../../../ui/lists/selecting';
import { RecordLink } from '../../../ui/RecordLink';
import { StatusChip } from '../../../ui/StatusChip';
import { rich } from '../../../ui/rich';
import { RuleDrawer } from './RuleDrawer';
import { useJudge, VerdictButtons, type Verdict } from './verdicts';

const Column = DataTable.Col<RuleGroup>;
const VERDICT_KEYS: Record<string, Verdict | undefined> = { p: 'promote', d: 'dismiss', u: 'undo' };
const FILTERS = {
  severity: [t('Severity'), SEVERITY_LABELS],
  status: [t('Triage'), OBSERVATION_STATUS_LABELS],
  change: [t('Change'), { new: OBSERVATION_CHANGE_LABELS.new, still: OBSERVATION_CHANGE_LABELS.still }],
  inScope: [t('Scope'), { true: t('In scope'), false: t('Outside the scope') }],
} as const;

function Filters(): ReactElement {
  const { filterValues, setFilters } = useListContext();
  const values = filterValues as Record<string, string | undefined>;
  return (
    <Box
      sx={{
        display: 'grid',
        gap: 1.5,
        gridTemplateColumns: { xs: '1fr 1fr', md: '2fr repeat(4, 1fr)' },
        '& > :first-of-type': { gridColumn: { xs: 'span 2', md: 'auto' } },
      }}
    >
      <SearchBox />
      {Object.entries(FILTERS).map(([source, [label, choices]]) => (
        <TextField
          key={source}
          select
          label={label}
          value={values[source] ?? ''}
          onChange={({ target }) => setFilters({ ...values, [source]: target.value })}
          sx={{ minWidth: 0 }}
        >
          <MenuItem value="">{t('Any')}</MenuItem>
          {Object.entries<string>(choices).map(([value, name]) => (
            <MenuItem key={value} value={value}>
              {name}
            </MenuItem>
          ))}
        </TextField>
      ))}
    </Box>
  );
}

function filterOf({ q, inScope, ...choices }: Record<string, string | undefined>): ObservationFilter {
  return {
    q,
    inScope: inScope ? [inScope === 'true'] : undefined,
    ...Object.fromEntries(Object.entries(choices).map(([name, value]) => [name, [value]])),
  };
}

function Progress({ rule: { toTriage, dismissed, observations, findingId } }: { rule: RuleGroup }): ReactElement {
  if (toTriage > 0)
    return <>{toTriage === observations ? t('To triage') : t('{toTriage, number} to triage', { toTriage })}</>;
  return findingId && dismissed < observations ? (
    <RecordLink resource="findings" to={{ id: findingId, name: 'Promoted' }} />
  ) : (
    <>{t('Dismissed')}</>
  );
}

function RuleName({ rule, to }: { rule: RuleGroup; to: string }): ReactElement {
  const { title, hosts, hostCount, observations, outOfScope, newlySeen } = rule;
  const where =
    hosts.join(', ') +
    (hostCount > hosts.length ? ` ${t('and {hostCount, number} more', { hostCount: hostCount - hosts.length })}` : '');
  return (
    <Box data-rule={rule.id} sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 1.5 }}>
      <Identity
        name={title}
        to={to}
        details={[
          t('{count, plural, one {# observation} other {# observations}}', { count: observations }),
          newlySeen < observations && t('{newlySeen, number} new', { newlySeen }),
          where,
        ]}
      />
      {outOfScope > 0 && (
        <StatusChip label={t('{outOfScope, number} outside the scope', { outOfScope })} tone="warning" />
      )}
    </Box>
  );
}

function Rules({ scan }: { scan: Scan }): ReactElement {
  const { data = [], selectedIds, onToggleItem, onUnselectItems, filterValues } = useListContext<RuleGroup>();
  useSelectionOfThisSearch();
  const { data: open } = useAll('assessments', { projectId: scan.projectId, stage: ['testing', 'draft'] });
  const [chosenId, setChosenId] = useState<string>();
  const target = open?.find(({ id }) => id === chosenId) ?? open?.[0];
  const judge = useJudge(scan.id, target?.id);
  const [query] = useSearchParams();
  const filter = filterValues as Record<string, string | undefined>;
  const decide = (verdict: Verdict, ruleIds: string[]): void =>
    judge.decide(verdict, { ruleIds, filter: filterOf(filter) }, () => onUnselectItems());

  function addressWith(rule?: string): string {
    const kept = [...query].filter(([name]) => name !== 'rule');
    return `?${new URLSearchParams(rule === undefined ? kept : [...kept, ['rule', rule]])}`;
  }

  function onKeyDown({
    key,
    target: focused,
    currentTarget,
    ctrlKey,
    metaKey,
    altKey,
  }: KeyboardEvent<HTMLElement>): void {
    const names = [...currentTarget.querySelectorAll<HTMLElement>('[data-rule]')];
    const index = names.findIndex((name) => name.closest('tr')?.contains(focused as Node));
    const [rule, verdict] = [data[index], VERDICT_KEYS[key]];
    if (ctrlKey || metaKey || altKey) return;
    if (key === 'j' || key === 'k') names[index + (key === 'j' ? 1 : -1)]?.querySelector('a')?.focus();
    if (rule && key === 'x') onToggleItem(rule.id);
    if (rule && verdict) decide(verdict, selectedIds.length > 0 ? selectedIds : [rule.id]);
  }

  return (
    <>
      <Filters />
      {open?.length === 0 && (
        <Alert severity="info">
          {t('To promote observations, start testing on one of this project’s assessments.')}
        </Alert>
      )}
      <Card onKeyDown={onKeyDown}>
        <Box
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            gap: 1,
            px: 2,
            py: 1.25,
            borderBottom: 1,
            borderColor: 'divider',
          }}
        >
          <Typography color="textSecondary" sx={{ mr: 'auto' }}>
            {target && (
              <>
                {rich('Findings go to <box>{target}</box>', {
                  target: target.name,
                  box: (text) => (
                    <Box component={Link} to={`/app/assessments/${target.id}`} sx={{ color: 'inherit' }}>
                      {text}
                    </Box>
                  ),
                })}
              </>
            )}
          </Typography>
          {open && open.length > 1 && (
            <TextField
              select
              label={t('Assessment')}
              value={target?.id}
              onChange={(event) => setChosenId(event.target.value)}
              sx={{ width: 240 }}
            >
              {open.map(({ id, name }) => (
                <MenuItem key={id} value={id}>
                  {name}
                </MenuItem>
              ))}
            </TextField>
          )}
          <Button
            size="small"
            href={dataProvider.urlOf('GET /scans/:id/observations', {
              id: scan.id,
              query: { ...filter, export: 'xlsx' },
            })}
          >
            {t('Export')}
          </Button>
          <VerdictButtons
            judge={judge}
            isDisabled={selectedIds.length === 0}
            onPick={(verdict) => decide(verdict, selectedIds)}
          />
        </Box>
        <RecordTable
          empty={{ title: t('This scan found nothing'), text: t('The file was read whole, and holds no results.') }}
        >
          <Column
            label={<SelectPage />}
            sx={{ width: 48, pr: '0 !important' }}
            render={({ id, title }) => <SelectRow id={id} name={title} />}
          />
          <Column label={t('Rule')} render={(rule) => <RuleName rule={rule} to={addressWith(rule.id)} />} />
          <Column label={t('Severity')} render={({ severity }) => <SeverityChip severity={severity} />} />
          <Column
            label={t('Triage')}
            sx={{ ...fromTablet, whiteSpace: 'nowrap' }}
            render={(rule) => <Progress rule={rule} />}
          />
        </RecordTable>
      </Card>
      <Typography variant="caption" color="textSecondary" sx={{ display: { xs: 'none', md: 'block' } }}>
        {rich(
          'In the table: {kbd} and {kbd2} move, {kbd3} selects, {kbd4} promotes, {kbd5} dismisses, {kbd6} undoes, {kbd7} opens.',
          {
            kbd: <kbd>j</kbd>,
            kbd2: <kbd>k</kbd>,
            kbd3: <kbd>x</kbd>,
            kbd4: <kbd>p</kbd>,
            kbd5: <kbd>d</kbd>,
            kbd6: <kbd>u</kbd>,
            kbd7: <kbd>Enter</kbd>,
          },
        )}
      </Typography>
      <RuleDrawer scanId={scan.id} ruleId={query.get('rule')} filter={filter} judge={judge} closeTo={addressWith()} />
    </>
  );
}

export function Triage({ scan }: { scan: Scan }): ReactElement {
  return (
    <ListBase resource={`scans/${scan.id}/rules`} perPage={50} storeKey={false}>
      <Rules scan={scan} />
    </ListBase>
  );
}

import { Box, Checkbox, Link, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import type { Assessment } from '@contract/schemas/assessments';
import { type OutlineEntry } from '@contract/schemas/desk';
import { SEVERITIES } from '@contract/severity';
import { dataProvider } from '../../../dataProvider';
import { useOutline } from '../../../resources/assessments/outline';
import { findingPath, useGoTo } from '../../../shared/desk-places';
import { SeverityChip } from '../../../shared/Severity';
import { useActsAs } from '../../../state/session';
import { useAction } from '../../../ui/ActionButton';
import { SortableList } from '../../../ui/lists/SortableList';
import { WhoIsIn } from '../Presence';
import { SectionOutline } from './SectionOutline';

export function Outline({ assessment, findingId }: { assessment: Assessment; findingId?: string }): ReactElement {
  const { id, can } = assessment;
  const outline = useOutline(id) ?? [];
  const goTo = useGoTo(id);
  const { run } = useAction();
  const mayArrange = useActsAs()(...TEAM) && can.includes('edit');
  const arrange = dataProvider.submitTo('POST /assessments/:id/outline', { id });

  const line = (entry: OutlineEntry): ReactElement => (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5 }}>
      {mayArrange && (
        <Checkbox
          size="small"
          checked={entry.included}
          onChange={() => run(() => arrange({ [entry.included ? 'exclude' : 'include']: [entry.id] }))}
          slotProps={{
            input: { 'aria-label': t('Include {reference} in the report', { reference: entry.reference }) },
          }}
          sx={{ p: 0.25 }}
        />
      )}
      <Link
        component={RouterLink}
        to={findingPath(entry.id, id)}
        onClick={(event) => {
          // On the report's page it leads down the page. A modified click still opens the finding in a new tab.
          if (findingId || !entry.included || event.ctrlKey || event.metaKey || event.shiftKey) return;
          event.preventDefault();
          goTo({ findingId: entry.id, field: 'title' });
        }}
        color={entry.id === findingId ? 'primary' : 'inherit'}
        aria-current={entry.id === findingId ? 'page' : undefined}
        sx={{
          overflowWrap: 'anywhere',
          fontWeight: entry.id === findingId ? 600 : 400,
          textDecoration: entry.included ? undefined : 'line-through',
        }}
      >
        {entry.reference} {entry.title}
      </Link>
      <WhoIsIn findingId={entry.id} />
    </Box>
  );

  return (
    <Stack spacing={1.5} sx={{ '& ol > li': { px: 0, gap: 0.25, minHeight: 40, py: 0.5 } }}>
      <Box component="details" open={!findingId}>
        <Typography component="summary" variant="h3" sx={{ cursor: 'pointer', mb: 1 }}>
          {t('Sections')}
        </Typography>
        <SectionOutline assessment={assessment} />
      </Box>
      {outline.length > 0 && <Typography variant="h3">{t('Findings')}</Typography>}
      {SEVERITIES.map((severity) => {
        const entries = outline.filter((entry) => entry.severity === severity);
        return (
          entries.length > 0 && (
            <Stack key={severity} spacing={0.75}>
              <div>
                <SeverityChip severity={severity} count={entries.filter(({ included }) => included).length} />
              </div>
              {mayArrange && entries.length > 1 ? (
                <SortableList
                  items={entries}
                  nameOf={({ reference }) => reference}
                  save={(items) => arrange({ items })}
                >
                  {line}
                </SortableList>
              ) : (
                entries.map((entry) => <div key={entry.id}>{line(entry)}</div>)
              )}
            </Stack>
          )
        );
      })}
    </Stack>
  );
}

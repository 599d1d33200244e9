import { isMarkdown } from '@contract/finding-fields';
import { Alert, AlertTitle, Box, Button, Link, Pagination, Stack, Typography } from '@mui/material';
import { useCallback, useState, type ReactElement } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { formatScore } from '@contract/numbers';
import { TEAM } from '@contract/roles';
import type { Assessment } from '@contract/schemas/assessments';
import { REPORT_TEXT_FIELDS } from '@contract/schemas/desk';
import type { Finding } from '@contract/schemas/findings';
import { useAll } from '../../dataProvider/hooks';
import { WithShared } from '../../editor/shared/WithShared';
import type { SharedForm } from '../../editor/shared/form';
import { Stage } from '../../resources/assessments/AssessmentTable';
import { useOutline, useSections, useSuggestions } from '../../resources/assessments/outline';
import { ReportMoves } from '../../resources/assessments/ReportMoves';
import { DESK, findingPath, reportPath, useGoTo, type Place } from '../../shared/desk-places';
import { SeverityChip } from '../../shared/Severity';
import { useFindingFields } from '../../shared/finding-fields';
import { useActsAs } from '../../state/session';
import { EmptyState } from '../../ui/EmptyState';
import { PageHeader } from '../../ui/PageHeader';
import { WithRecord } from '../../ui/RecordPage';
import { RowsSkeleton } from '../../ui/Skeletons';
import { SectionEditor } from './SectionEditor';
import { ProofreadButton } from './assistant/buttons';
import { DeskLayout } from './DeskLayout';
import { DeskText } from './fields/DeskText';
import { nameOf } from './fields/FactFields';
import { valuesOfFinding, type FindingValues, type ReportValues } from '@contract/document-values';
import { TitleField } from './fields/WordingFields';
import { ReportHistory } from './panels/History';

// Each finding brings five editors with it.
const FINDINGS_PER_PAGE = 5;

interface InlineFindingProps {
  finding: Finding;
  assessment: Assessment;
  form: SharedForm<FindingValues>;
}

function InlineFinding({ finding, assessment, form }: InlineFindingProps): ReactElement {
  const [opened] = useState(() => valuesOfFinding(finding));
  const suggested = useSuggestions(assessment.id)?.suggestions.filter(({ findingId }) => findingId === finding.id);
  const texts = (useFindingFields() ?? []).filter((field) => isMarkdown(field) && !field.internal).map(nameOf);
  const shared = {
    form,
    findingId: finding.id,
    readOnly: form.readOnly || !assessment.can.includes('edit'),
  };
  const shown = texts.filter(
    (field) => opened[field] || form.values[field] || suggested?.some((each) => each.field === field),
  );
  const isHeldUpElsewhere = Object.keys(form.problems).some((field) => !['title', ...shown].includes(field));
  return (
    <Stack component="section" aria-label={finding.reference} spacing={1.5} sx={{ pt: 2 }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Typography variant="h2">{finding.reference}</Typography>
        <SeverityChip severity={finding.severity} />
        <Typography color="textSecondary" sx={{ mr: 'auto', overflowWrap: 'anywhere' }}>
          {[formatScore(finding.cvssScore), finding.category, finding.locations[0]?.asset.name]
            .filter(Boolean)
            .join(' · ')}
        </Typography>
        <Button size="small" component={RouterLink} to={findingPath(finding.id, assessment.id)}>
          {t('Open with all fields')}
        </Button>
      </Box>
      {isHeldUpElsewhere && (
        <Alert severity="error">
          {t('A change to a field that is not shown here is not saved. Open it with all fields.')}
        </Alert>
      )}
      <TitleField {...shared} />
      {shown.map((field) => (
        <DeskText key={field} field={field} {...shared} />
      ))}
    </Stack>
  );
}

function InlineFindings({ assessment }: { assessment: Assessment }): ReactElement {
  const outline = useOutline(assessment.id)?.filter(({ included }) => included);
  const pages = Math.ceil((outline?.length ?? 0) / FINDINGS_PER_PAGE);
  const [query] = useSearchParams();
  const goTo = useGoTo(assessment.id);
  const page = Math.max(1, Math.min(Math.trunc(Number(query.get('page'))) || 1, pages));
  const ids = outline?.slice((page - 1) * FINDINGS_PER_PAGE, page * FINDINGS_PER_PAGE).map(({ id }) => id) ?? [];
  const { data = [] } = useAll('findings', { id: ids.toSorted() }, { enabled: ids.length > 0 });
  if (outline?.length === 0)
    return (
      <EmptyState
        title={t('No findings yet')}
        text={t('Write one, insert a template or promote a scanner’s result.')}
      />
    );
  const first = (page - 1) * FINDINGS_PER_PAGE;
  const pager = outline && pages > 1 && (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', justifyContent: 'space-between', gap: 1 }}>
      <Typography color="textSecondary">
        {t('Findings {first} to {first2} of {count}', {
          first: first + 1,
          first2: first + ids.length,
          count: outline.length,
        })}
      </Typography>
      <Pagination
        aria-label={t('Pages of findings')}
        count={pages}
        page={page}
        onChange={(_event, next) =>
          goTo({ findingId: outline[(next - 1) * FINDINGS_PER_PAGE]?.id ?? null, field: 'title' })
        }
      />
    </Box>
  );
  return (
    <>
      {ids
        .flatMap((id) => data.find((finding) => finding.id === id) ?? [])
        .map((finding) => (
          <WithShared<FindingValues> key={finding.id} name={`finding:${finding.id}`}>
            {(form) => <InlineFinding {...{ finding, assessment, form }} />}
          </WithShared>
        ))}
      {pager}
    </>
  );
}

function Editor({ assessment, form }: { assessment: Assessment; form: SharedForm<ReportValues> }): ReactElement {
  const { id, can, stage, rejectionReason, project } = assessment;
  const { readOnly } = form;
  const isTeam = useActsAs()(...TEAM);
  const outline = useOutline(id);
  const sections = useSections(id);
  const pageWith = useCallback(
    ({ findingId, field, quote }: Place) => {
      const at = outline?.filter(({ included }) => included).findIndex((entry) => entry.id === findingId) ?? -1;
      // Ratings, assets and empty sections are only in the finding's own editor.
      const isShown = at >= 0 && (field === 'title' || quote !== undefined);
      return isShown ? `${reportPath(id)}?page=${Math.floor(at / FINDINGS_PER_PAGE) + 1}` : undefined;
    },
    [id, outline],
  );
  return (
    <>
      <PageHeader
        title={assessment.name}
        trail={[
          <Link component={RouterLink} to={isTeam ? DESK : '/app/workflows/proofreading'}>
            {isTeam ? t('Writing desk') : t('Proofreading')}
          </Link>,
          assessment.customer.name,
          isTeam && (
            <Link component={RouterLink} to={`${DESK}/projects/${project.id}`}>
              {project.name}
            </Link>
          ),
        ]}
        status={<Stage state={stage} />}
        actions={
          <>
            <Button component={RouterLink} to={`/app/assessments/${id}`}>
              {t('View assessment')}
            </Button>
            {!readOnly && <ProofreadButton assessmentId={id} />}
            {can.includes('addFinding') && (
              <Button component={RouterLink} to={`${reportPath(id)}/findings/new`} variant="outlined">
                {t('New finding')}
              </Button>
            )}
            <ReportMoves assessment={assessment} />
          </>
        }
      />
      <DeskLayout {...{ assessment, pageWith }} history={<ReportHistory {...{ form, readOnly }} />}>
        {rejectionReason && (
          <Alert severity="error" sx={{ whiteSpace: 'pre-line' }}>
            <AlertTitle>{t('The report was sent back')}</AlertTitle>
            {rejectionReason}
            <p style={{ marginBottom: 0 }}>
              {t('The proofreader’s own edits are under Changes, and their remarks under Comments.')}
            </p>
          </Alert>
        )}
        {readOnly && <Alert severity="info">{t('This report is not open to changes at this stage.')}</Alert>}
        {!sections && <RowsSkeleton />}
        {sections
          ?.filter(({ shown }) => shown)
          .map((section) => {
            const field = REPORT_TEXT_FIELDS.find((each) => each === section.key);
            return (
              <SectionEditor key={section.id} {...{ section, form }}>
                {section.key === 'findings' ? (
                  <InlineFindings assessment={assessment} />
                ) : (
                  field && <DeskText findingId={null} {...{ form, field, readOnly }} />
                )}
              </SectionEditor>
            );
          })}
      </DeskLayout>
    </>
  );
}

/** The whole report in reading order, for its authors and its proofreader alike. */
export default function ReportEditor(): ReactElement {
  return (
    <WithRecord<Assessment> resource="assessments">
      {(assessment) =>
        typeof assessment.findingCount === 'number' ? (
          <WithShared<ReportValues> name={`report:${assessment.id}`}>
            {(form) => <Editor {...{ assessment, form }} />}
          </WithShared>
        ) : (
          <EmptyState
            isPage
            title={t('This report is still being written')}
            text={t('It opens to you once it has been submitted for proofreading.')}
          />
        )
      }
    </WithRecord>
  );
}

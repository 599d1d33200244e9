import type { ReportValues } from '@contract/document-values';
import { t } from '@contract/i18n';
import { loneTextOf } from '@contract/markdown-conventions';
import { GENERATED_BLOCKS, isGeneratedBlock } from '@contract/placeholders';
import { Box, Button, Card, Chip, Typography } from '@mui/material';
import type { Nodes } from 'mdast';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { isBuiltInSection, type Section, type SectionKey } from '@contract/schemas/report-types';
import { dataProvider } from '../../dataProvider';
import type { SharedForm } from '../../editor/shared/form';
import { takeOldDraft } from '../../editor/shared/old-drafts';
import { saveEverything } from '../../editor/shared/sending';
import { useSuggestions } from '../../resources/assessments/outline';
import { keyOf, useDesk } from '../../shared/desk-places';
import { useSession } from '../../state/session';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Markdown } from '../../ui/Markdown';
import { QUIET } from '../../ui/Rows';
import { DeskText } from './fields/DeskText';

const FILLED_WITH: Partial<Record<SectionKey, string>> = {
  documentControl: t('The portal adds the versions, and who approved each.'),
  tableOfContents: t('The portal lists the sections and findings.'),
  findingsTable: t('The portal adds a table of the findings.'),
  coverage: t('The portal adds the checklist, once a step is ticked.'),
  severityRatings: t('The portal adds what each severity means.'),
  allLocations: t('The portal lists the locations of each finding that has more than ten.'),
};

function drawBlockName(node: Nodes): ReactNode {
  const name = /^\{\{(\w+)\}\}$/.exec(loneTextOf(node) ?? '')?.[1] ?? '';
  return isGeneratedBlock(name) ? (
    <Chip size="small" label={t('Generated: {name}', { name: GENERATED_BLOCKS[name] })} />
  ) : undefined;
}

interface SectionEditorProps {
  section: Section;
  form: SharedForm<ReportValues>;
  /** What follows its text. */
  children?: ReactNode;
}

/** Standard text is shown as it will read, until someone chooses to change it for this report. */
export function SectionEditor({ section, form, children }: SectionEditorProps): ReactElement {
  const { id: sectionId, key, title, hint, appendix, isOwn, isStandard } = section;
  const { assessmentId: id, pins } = useDesk();
  const { readOnly, document } = form;
  const name = `section.${key}` as const;
  const userId = useSession().user.id;
  useEffect(
    () => void (readOnly || takeOldDraft(userId, document, sectionId, name)),
    [readOnly, userId, document, sectionId, name],
  );
  const waiting = useSuggestions(id);
  const [isOpened, setIsOpened] = useState(false);
  const isToWrite = !isBuiltInSection(key) && (hint !== '' || !section.text);
  const isOpen =
    isOpened ||
    isToWrite ||
    !isStandard ||
    [...pins, ...(waiting?.suggestions ?? []), ...(waiting?.unsaved ?? [])].some(({ field }) => field === name);
  const label = appendix ? t('Appendix: {title}', { title }) : title;

  async function reset(): Promise<void> {
    await saveEverything();
    await dataProvider.call('POST /assessments/:id/sections/:sectionId', { id, sectionId, body: { text: null } });
    setIsOpened(false);
  }

  return (
    <>
      {isOpen && (
        <DeskText
          findingId={null}
          field={name}
          label={children ? t('{label}, opening text', { label }) : label}
          {...{ form, hint, readOnly }}
        />
      )}
      {isOpen && !readOnly && !isStandard && !isOwn && !hint && (
        <Box sx={{ textAlign: 'right', '&&': { mt: 0.5 } }}>
          <FormDialog
            label={t('Back to the standard text')}
            button={QUIET}
            text={t('What was written here stays in the history.')}
            submit={reset}
          />
        </Box>
      )}
      {!isOpen && (section.text || !children) && (
        <Card id={keyOf({ findingId: null, field: name })} sx={{ px: 2, py: 1, bgcolor: 'transparent' }}>
          <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 1.5, minHeight: 32 }}>
            <Typography variant="h3" component="h2">
              {label}
            </Typography>
            <Typography color="textSecondary" variant="body2" sx={{ flex: '1 1 160px' }}>
              {FILLED_WITH[key as SectionKey] ??
                (section.text ? t('Standard text') : t('Empty, so the report leaves it out.'))}
            </Typography>
            {!readOnly && (
              <Button
                {...QUIET}
                aria-label={`${section.text ? t('Change the standard text of') : t('Add text to')} ${title}`}
                onClick={() => setIsOpened(true)}
              >
                {section.text ? t('Change for this report') : t('Add text')}
              </Button>
            )}
          </Box>
          {section.text && (
            <Box sx={{ py: 0.5, color: 'text.secondary', '& > div': { fontSize: 14 } }}>
              <Markdown text={section.text} drawOwn={drawBlockName} />
            </Box>
          )}
        </Card>
      )}
      {children}
    </>
  );
}

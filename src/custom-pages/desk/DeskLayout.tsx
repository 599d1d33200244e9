import CloseIcon from '@mui/icons-material/CloseOutlined';
import { Box, Button, Card, Drawer, IconButton, Stack, Typography } from '@mui/material';
import { useEffect, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import { useAll } from '../../dataProvider/hooks';
import { WritingLanguage } from '../../editor/passages';
import { SaveStatus } from '../../editor/shared/SaveStatus';
import type { FieldHandle } from '../../editor/handle';
import { TargetsContext } from '../../editor/references';
import { CheckList } from '../../resources/assessments/CheckResults';
import { RoundChanges } from '../../resources/assessments/ReportChanges';
import { SuggestionList } from '../../resources/assessments/SuggestionList';
import { useSections, useSuggestions } from '../../resources/assessments/outline';
import { DeskContext, keyOf, type Desk, type NewComment, type Place } from '../../shared/desk-places';
import { useFirmWords } from '../../shared/firm-words';
import { useIsAtLeast } from '../../ui/useIsAtLeast';
import { ModeSwitch } from './ModeSwitch';
import { Comments } from './panels/Comments';
import { Outline } from './panels/Outline';
import { PdfPreview } from './panels/PdfPreview';
import { Presence } from './Presence';
import { useTargets } from './targets';

const TOP_BAR = 56;
const DESK_BAR = 48;
const REVEAL_TRIES = 100;
const PANEL_LABELS = {
  outline: t('Outline'),
  comments: t('Comments'),
  suggestions: t('Suggestions'),
  checks: t('Checks'),
  changes: t('Changes'),
  history: t('History'),
  pdf: 'PDF',
};
type Panel = keyof typeof PANEL_LABELS;

function revealIn(fields: Desk['fields'], place: Place): boolean {
  const field = fields.get(keyOf(place));
  const element = document.getElementById(keyOf(place));
  field?.reveal(place);
  // A text's box is on the page a moment before its editor is.
  if (field || !element || element.role === 'group') return field !== undefined;
  element.scrollIntoView({ block: 'center' });
  element.querySelector<HTMLElement>('input, textarea, button')?.focus({ preventScroll: true });
  return true;
}

interface DeskLayoutProps {
  assessment: Assessment;
  /** Narrows comments, checks and changes to one finding. */
  findingId?: string;
  pageWith?: Desk['pageWith'];
  history: ReactNode;
  children: ReactNode;
}

/** The text, with one panel beside it, or over it on a narrow screen. */
export function DeskLayout({ assessment, findingId, pageWith, history, children }: DeskLayoutProps): ReactElement {
  const { id: assessmentId, language: written } = assessment;
  const said = useFirmWords(written, true);
  const writing = useMemo(() => ({ language: written, said }), [written, said]);
  const isWide = useIsAtLeast('md');
  const arrival = (useLocation().state as { place?: Place } | null)?.place;
  const firstPanel = arrival?.anchorId ? 'comments' : arrival?.field && findingId ? 'checks' : 'outline';
  const [panel, setPanel] = useState<Panel | undefined>(isWide ? firstPanel : undefined);
  const [wasWide, setWasWide] = useState(isWide);
  if (isWide !== wasWide) {
    // A panel that stood beside the text would now cover it.
    setWasWide(isWide);
    if (!isWide) setPanel(undefined);
  }
  const [draft, setDraft] = useState<NewComment>();
  const [current, setCurrent] = useState(arrival?.anchorId);
  const [fields] = useState(() => new Map<string, FieldHandle>());
  const { data: pins, isPending } = useAll(`assessments/${assessmentId}/pins`, findingId ? { findingId } : {});

  const sections = useSections(assessmentId);
  const targets = useTargets(assessmentId);

  const desk = useMemo(
    (): Desk => ({
      assessmentId,
      fields,
      pageWith,
      pins: pins ?? [],
      sections: sections ?? [],
      reveal(place) {
        if (!isWide) setPanel(undefined);
        return revealIn(fields, place);
      },
      startComment(comment) {
        setDraft(comment);
        setPanel('comments');
      },
      showComment(id) {
        setCurrent(id);
        if (isWide) setPanel('comments');
      },
    }),
    [assessmentId, fields, pageWith, pins, sections, isWide],
  );
  useEffect(() => {
    if (!arrival || isPending) return undefined;
    // After the navigation's own scroll to the top, and once the place's finding has loaded.
    let tries = REVEAL_TRIES;
    const timer = setInterval(() => (revealIn(fields, arrival) || --tries === 0) && clearInterval(timer), 100);
    return () => clearInterval(timer);
  }, [arrival, fields, isPending]);

  const content: Record<Panel, ReactNode> = {
    outline: <Outline assessment={assessment} findingId={findingId} />,
    comments: <Comments {...{ draft, current }} onDraftDone={() => setDraft(undefined)} />,
    suggestions: <SuggestionList {...{ assessmentId, findingId }} />,
    checks: <CheckList {...{ assessmentId, findingId }} />,
    changes: <RoundChanges {...{ assessmentId, findingId }} />,
    history,
    pdf: <PdfPreview assessment={assessment} />,
  };
  const side = panel && (
    <Box component="aside" aria-label={PANEL_LABELS[panel]} sx={{ p: 2, pt: 1 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between', mb: 1 }}>
        <Typography variant="h2">{PANEL_LABELS[panel]}</Typography>
        <IconButton aria-label={t('Close the panel')} size="small" edge="end" onClick={() => setPanel(undefined)}>
          <CloseIcon fontSize="small" />
        </IconButton>
      </Box>
      {content[panel]}
    </Box>
  );
  const openComments = desk.pins.filter(({ resolved }) => !resolved).length;
  const suggested = useSuggestions(assessmentId)?.suggestions.filter(
    (each) => !findingId || each.findingId === findingId,
  );
  const counts: Partial<Record<Panel, number>> = { comments: openComments, suggestions: suggested?.length };
  const top = TOP_BAR + DESK_BAR;
  const sideWidth = panel === 'pdf' ? 'minmax(0, 1fr)' : '340px';

  return (
    <DeskContext value={desk}>
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          alignItems: 'center',
          columnGap: 1.5,
          minHeight: DESK_BAR,
          mt: -1.5,
          py: 0.5,
          position: 'sticky',
          top: TOP_BAR,
          zIndex: 3,
          bgcolor: 'background.default',
        }}
      >
        {(findingId !== undefined || assessment.can.includes('edit')) && <ModeSwitch />}
        <SaveStatus />
        <Presence {...{ assessmentId, findingId }} />
        <Box
          role="group"
          aria-label={t('Panels')}
          sx={{
            ml: { sm: 'auto' },
            display: 'flex',
            flexGrow: { xs: 1, sm: 0 },
            justifyContent: 'space-between',
            maxWidth: '100%',
            overflowX: 'auto',
          }}
        >
          {(Object.keys(PANEL_LABELS) as Panel[])
            .filter((name) => name !== 'suggestions' || name === panel || counts[name])
            .map((name) => (
              <Button
                key={name}
                size="small"
                color="inherit"
                aria-pressed={name === panel}
                onClick={() => setPanel(name === panel ? undefined : name)}
                sx={{
                  flex: 'none',
                  minWidth: 0,
                  px: { xs: 0.375, sm: 1.25 },
                  fontSize: { xs: 12, sm: 13 },
                  bgcolor: name === panel ? 'action.selected' : undefined,
                }}
              >
                {PANEL_LABELS[name]}
                {counts[name] ? ` (${counts[name]})` : ''}
              </Button>
            ))}
        </Box>
      </Box>
      <Box
        sx={{
          display: 'grid',
          gap: 2,
          alignItems: 'start',
          '--sticky-top': `${top}px`,
          gridTemplateColumns: isWide && panel ? `minmax(0, 1fr) ${sideWidth}` : 'minmax(0, 900px)',
        }}
      >
        <TargetsContext value={targets}>
          <WritingLanguage value={writing}>
            <Stack spacing={2}>{children}</Stack>
          </WritingLanguage>
        </TargetsContext>
        {isWide && side && (
          <Card sx={{ position: 'sticky', top, maxHeight: `calc(100dvh - ${top + 16}px)`, overflowY: 'auto' }}>
            {side}
          </Card>
        )}
      </Box>
      <Drawer
        anchor="bottom"
        open={!isWide && panel !== undefined}
        onClose={() => setPanel(undefined)}
        disableRestoreFocus
        slotProps={{ paper: { 'aria-label': t('Panel'), sx: { maxHeight: '85dvh' } } }}
      >
        {!isWide && side}
      </Drawer>
    </DeskContext>
  );
}

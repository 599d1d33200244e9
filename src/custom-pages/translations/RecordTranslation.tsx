import { Alert, Box, Button, Card, Stack, TextField, Typography } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { t } from '@contract/i18n';
import type { TranslatedText, TranslationQuery } from '@contract/schemas/translations';
import { languageName } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { useRead, useWrite } from '../../dataProvider/hooks';
import { PageHeader } from '../../ui/PageHeader';
import { RowsSkeleton } from '../../ui/Skeletons';
import { statusChipOf } from '../../ui/StatusChip';
import { useKeptText } from '../ai/useKeptText';
import { useRun } from '../ai/useRun';

const State = statusChipOf(
  { translated: t('Translated'), outdated: t('Source changed'), missing: t('Not translated') },
  { translated: 'success', outdated: 'warning' },
);

interface Translating {
  id: string;
  query: TranslationQuery;
  canDraft: boolean;
}

/** Each text is saved by itself, so two people can share a record. */
function TextPair({ id, query, canDraft, present }: Translating & { present: TranslatedText }): ReactElement {
  const { field, label, source, text, state } = present;
  const [kept, keep] = useKeptText(`translation ${id} ${query.language} ${field}`);
  const [isEmptied, setIsEmptied] = useState(false);
  // What the typing began from, so that a save does not overwrite what it has not seen.
  const [seen, setSeen] = useState<Pick<TranslatedText, 'source' | 'text'>>();
  const [problem, setProblem] = useState<string>();
  const [write, run] = [useWrite(), useRun({ name: 'POST /translations/:id/ai', id })];
  const typed = isEmptied ? '' : kept || text;
  const isDrafting = run.status === 'running';

  function type(next: string): void {
    setSeen(seen ?? present);
    setIsEmptied(next === '');
    keep(next);
  }
  async function save(): Promise<void> {
    const texts = [{ field, text: typed, source: (seen ?? present).source, before: (seen ?? present).text }];
    setSeen(undefined);
    try {
      await write(() => dataProvider.call('POST /translations/:id/texts', { id, body: { ...query, texts } }));
      keep('');
      setIsEmptied(false);
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error).replace(/^texts\S*: /, ''));
    }
  }
  async function draft(): Promise<void> {
    const drafted = (await run.start({ ...query, field }))?.texts?.[0]?.text;
    if (drafted) type(drafted);
  }

  return (
    <Card component="section" aria-label={`${label}: ${source.slice(0, 40)}`} sx={{ p: 2 }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, mb: 1.5, minHeight: 32 }}>
        <Typography variant="h3" component="h2">
          {label}
        </Typography>
        <State state={state} />
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, ml: 'auto' }}>
          {canDraft && (
            <Button size="small" onClick={() => (isDrafting ? run.stop() : void draft())}>
              {isDrafting ? t('Stop') : t('Draft with AI')}
            </Button>
          )}
          {(typed !== text || state === 'outdated') && (
            <Button size="small" variant="contained" disabled={isDrafting} onClick={() => void save()}>
              {typed === text ? t('It still fits') : t('Save')}
            </Button>
          )}
        </Box>
      </Box>
      <Box
        sx={{ display: 'grid', gap: 2, gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'repeat(2, minmax(0, 1fr))' } }}
      >
        <Typography color="textSecondary" sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', py: { md: 1 } }}>
          {source}
        </Typography>
        <TextField
          multiline
          label={languageName(query.language)}
          value={isDrafting ? run.text : typed}
          onChange={({ target }) => type(target.value)}
          error={Boolean(problem ?? run.problem)}
          helperText={problem ?? run.problem}
          slotProps={{ htmlInput: { lang: query.language, readOnly: isDrafting } }}
        />
      </Box>
      {problem && text && typed !== text && (
        <Alert severity="info" sx={{ mt: 1.5, whiteSpace: 'pre-wrap' }}>
          {t('Saved at present: {text}', { text })}
        </Alert>
      )}
    </Card>
  );
}

export function RecordTranslation({
  back,
  languageSelect,
  ...translating
}: Translating & { back: ReactNode; languageSelect: ReactNode }): ReactElement {
  const { data, error } = useRead('GET /translations/:id/texts', { id: translating.id, query: translating.query });
  return (
    <>
      <PageHeader
        title={data?.name ?? t('Translations')}
        trail={[back]}
        summary={translating.query.kind !== 'template' && t('A translation serves wherever the same words stand.')}
        actions={languageSelect}
      />
      {!data && (error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />)}
      <Stack spacing={2}>
        {data?.texts.map((present) => (
          <TextPair key={present.field} {...translating} present={present} />
        ))}
      </Stack>
    </>
  );
}

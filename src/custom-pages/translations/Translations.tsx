import { Box, Card, Checkbox, FormControlLabel, Link, MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { baseOf, isLanguage, LANGUAGES } from '@contract/languages';
import type { Translatable, TranslatedKind } from '@contract/schemas/translations';
import { folded } from '@contract/text';
import { useRead } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { LanguageSelect } from '../../ui/forms/LanguageSelect';
import { PageHeader } from '../../ui/PageHeader';
import { Row, Rows } from '../../ui/Rows';
import { StatusChip } from '../../ui/StatusChip';
import { RecordTranslation } from './RecordTranslation';

const KIND_LABELS: Record<TranslatedKind, string> = {
  template: t('Finding templates'),
  reportType: t('Report types'),
  findingField: t('Finding fields'),
  passage: t('Passages'),
  checklist: t('Checklists'),
  service: t('Services'),
  question: t('Scoping questions'),
  plan: t('Plans'),
  clause: t('Deliverables, assumptions and terms'),
  firm: t('Categories, industries and footer'),
};
const MOST_SHOWN = 200;

function Progress({ counts: { missing, outdated } }: Pick<Translatable, 'counts'>): ReactElement {
  return (
    <>
      {outdated > 0 && <StatusChip tone="warning" label={t('{outdated} changed since', { outdated })} />}
      {missing > 0 && <StatusChip label={t('{missing} to translate', { missing })} />}
      {missing + outdated === 0 && <StatusChip tone="success" label={t('Translated')} />}
    </>
  );
}

export default function Translations(): ReactElement {
  const [params, setParams] = useSearchParams();
  const { firmLanguage } = useSession();
  const [search, setSearch] = useState('');
  const [onlyOpen, setOnlyOpen] = useState(false);
  const asked = params.get('language') ?? '';
  const target = isLanguage(asked)
    ? asked
    : (LANGUAGES.find((each) => baseOf(each) !== baseOf(firmLanguage)) ?? firmLanguage);
  const askedKind = (params.get('kind') ?? undefined) as TranslatedKind | undefined;
  const { data, error } = useRead('GET /translations', { query: { language: target, kind: askedKind } });
  const [kind, id] = [askedKind ?? data?.kinds[0], params.get('id')];
  const withParams = (changes: Record<string, string>): URLSearchParams =>
    new URLSearchParams({ language: target, ...(kind && { kind }), ...changes });

  const languageSelect = (
    <LanguageSelect
      label={t('Into')}
      value={target}
      onChange={(language) => setParams(withParams({ language, ...(id && { id }) }), { replace: true })}
      sx={{ width: 160 }}
    />
  );
  if (id && kind) {
    const back = (
      <Link component={RouterLink} to={`?${withParams({}).toString()}`}>
        {KIND_LABELS[kind]}
      </Link>
    );
    return (
      <RecordTranslation
        key={`${id} ${target}`}
        {...{ id, back, languageSelect }}
        query={{ kind, language: target }}
        canDraft={data?.canDraft ?? false}
      />
    );
  }

  const matching = data?.translatables
    .filter(({ name }) => folded(name).includes(folded(search)))
    .filter(({ counts }) => !onlyOpen || counts.missing + counts.outdated > 0);
  return (
    <>
      <PageHeader
        title={t('Translations')}
        summary={t(
          'Your own words, for customers of other languages. A text without a current translation is used as it is.',
        )}
      />
      <Card>
        <Box
          sx={{
            p: 2,
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            gap: 1.5,
            borderBottom: 1,
            borderColor: 'divider',
          }}
        >
          <TextField
            select
            label={t('Texts')}
            value={data && kind ? kind : ''}
            onChange={({ target: { value } }) => setParams(withParams({ kind: value }), { replace: true })}
            sx={{ width: 280, maxWidth: '100%' }}
          >
            {(data?.kinds ?? []).map((each) => (
              <MenuItem key={each} value={each}>
                {KIND_LABELS[each]}
              </MenuItem>
            ))}
          </TextField>
          {languageSelect}
          <TextField
            type="search"
            label={t('Search')}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
            sx={{ width: 220 }}
          />
          <FormControlLabel
            label={t('Only what is left to do')}
            control={<Checkbox checked={onlyOpen} onChange={(_event, isOn) => setOnlyOpen(isOn)} />}
          />
        </Box>
        <Rows list={{ data: matching, error }} empty={{ title: t('Nothing to translate here') }}>
          {(records) => (
            <>
              {records.slice(0, MOST_SHOWN).map((record) => (
                <Row key={record.id} actions={<Progress counts={record.counts} />}>
                  <Link component={RouterLink} to={`?${withParams({ id: record.id }).toString()}`} sx={{ py: 0.5 }}>
                    {record.name}
                  </Link>
                </Row>
              ))}
              {records.length > MOST_SHOWN && (
                <Row>{t('Search to find the other {count, number}.', { count: records.length - MOST_SHOWN })}</Row>
              )}
            </>
          )}
        </Rows>
      </Card>
    </>
  );
}

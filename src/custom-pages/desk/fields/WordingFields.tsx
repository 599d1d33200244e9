import { t } from '@contract/i18n';
import { formatScore } from '@contract/numbers';
import type { FindingField } from '@contract/schemas/finding-fields';
import { Autocomplete, Box, Button, createFilterOptions, MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { scoreCvss } from '@contract/cvss';
import { SEVERITIES, SEVERITY_LABELS, type Severity } from '@contract/severity';
import { useRead } from '../../../dataProvider/hooks';
import { Replaced } from '../../../editor/shared/Replaced';
import type { SharedForm } from '../../../editor/shared/form';
import { useCaretKept } from '../../../editor/shared/useCaretKept';
import { keyOf } from '../../../shared/desk-places';
import { CvssCalculator } from './CvssCalculator';
import type { Rating, Wording } from '@contract/document-values';
import { WEAKNESSES } from './weaknesses';

export interface FieldsProps {
  form: SharedForm<Wording>;
  /** Null for a template, whose vector always sets its severity. */
  findingId: string | null;
  readOnly: boolean;
}

export const describeRating = ({ severity, cvssVector, severityReason }: Rating): string =>
  [SEVERITY_LABELS[severity], cvssVector, severityReason].filter(Boolean).join('\n');
const describeWeakness = (cwe: number): string => `CWE-${cwe} ${WEAKNESSES.get(cwe) ?? ''}`.trim();

export function TitleField({ form, findingId, readOnly }: FieldsProps): ReactElement {
  const input = useCaretKept(form.document);
  return (
    <div id={keyOf({ findingId, field: 'title' })}>
      <TextField
        label={t('Title')}
        inputRef={input}
        fullWidth
        multiline
        disabled={readOnly}
        value={form.values.title}
        onChange={({ target }) => form.set('title', target.value.replace(/\n/g, ' '))}
        error={'title' in form.problems}
        helperText={form.problems.title}
      />
    </div>
  );
}

function VectorField({ form, findingId, readOnly }: FieldsProps): ReactElement {
  const { rating } = form.values;
  const [isCalculating, setIsCalculating] = useState(false);
  const cvss = rating.cvssVector ? scoreCvss(rating.cvssVector) : undefined;
  const problem = cvss && 'problem' in cvss ? cvss.problem : undefined;
  function setVector(typed: string): void {
    const scored = scoreCvss(typed);
    const severity = 'severity' in scored && !rating.severityReason ? scored.severity : rating.severity;
    form.set('rating', { ...rating, cvssVector: typed || null, severity });
    setIsCalculating(false);
  }
  return (
    <Box
      id={keyOf({ findingId, field: 'rating' })}
      sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, alignItems: 'start' }}
    >
      <TextField
        label={t('CVSS vector')}
        disabled={readOnly}
        value={rating.cvssVector ?? ''}
        onChange={({ target }) => setVector(target.value)}
        error={problem !== undefined}
        helperText={
          cvss && 'score' in cvss
            ? t('Scores {score}, {severity}', {
                score: formatScore(cvss.score),
                severity: SEVERITY_LABELS[cvss.severity],
              })
            : (problem ?? t('Version 3.1 or 4.0. It sets the severity.'))
        }
        sx={{ flex: '1 1 240px', width: 'auto', m: 0 }}
      />
      {!readOnly && (
        <Button variant="outlined" onClick={() => setIsCalculating(true)}>
          {t('Calculator')}
        </Button>
      )}
      {isCalculating && (
        <CvssCalculator vector={rating.cvssVector} onUse={setVector} onClose={() => setIsCalculating(false)} />
      )}
    </Box>
  );
}

const matchWeaknesses = createFilterOptions<number>();

export function RatingFields(props: FieldsProps): ReactElement {
  const { form, findingId, readOnly } = props;
  const { rating } = form.values;
  const cvss = scoreCvss(rating.cvssVector ?? '');
  const isOverride = 'severity' in cvss && cvss.severity !== rating.severity;
  return (
    <>
      <Replaced form={form} field="rating" label={t('Rating')} describe={describeRating} />
      <VectorField {...props} />
      <TextField
        select
        label={t('Severity')}
        disabled={readOnly || (!findingId && 'score' in cvss)}
        value={rating.severity}
        onChange={({ target }) => form.set('rating', { ...rating, severity: target.value as Severity })}
      >
        {SEVERITIES.map((severity) => (
          <MenuItem key={severity} value={severity}>
            {SEVERITY_LABELS[severity]}
          </MenuItem>
        ))}
      </TextField>
      {isOverride && (
        <TextField
          label={t('Why the severity differs from the vector’s')}
          disabled={readOnly}
          value={rating.severityReason}
          onChange={({ target }) => form.set('rating', { ...rating, severityReason: target.value })}
          error={'rating' in form.problems}
          helperText={form.problems.rating}
        />
      )}
    </>
  );
}

export function CategoryField({
  form,
  readOnly,
  field: { label, required },
}: FieldsProps & { field: FindingField }): ReactElement {
  const { category } = form.values;
  const categories = useRead('GET /findings/categories').data?.categories ?? [];
  return (
    <>
      <Replaced form={form} field="category" label={label} describe={String} />
      <Autocomplete
        disabled={readOnly}
        autoHighlight
        options={[...new Set([...categories, category])].filter(Boolean)}
        value={category || null}
        onChange={(_event, next) => form.set('category', next ?? '')}
        renderInput={(input) => <TextField {...input} {...{ label, required }} />}
      />
    </>
  );
}

export function WeaknessField({
  form,
  readOnly,
  field: { label, required },
}: FieldsProps & { field: FindingField }): ReactElement {
  const { cwes } = form.values;
  return (
    <>
      <Replaced form={form} field="cwes" label={label} describe={(all) => all.map(describeWeakness).join('\n')} />
      <Autocomplete<number, true>
        multiple
        disabled={readOnly}
        autoHighlight
        options={[...new Set([...WEAKNESSES.keys(), ...cwes])]}
        getOptionLabel={describeWeakness}
        filterOptions={(options, state) => {
          const typed = Number(/^(?:cwe[- ]?)?(\d{1,5})$/i.exec(state.inputValue.trim())?.[1]);
          return [...new Set([...(typed ? [typed] : []), ...matchWeaknesses(options, state)])];
        }}
        value={cwes}
        onChange={(_event, next) => form.set('cwes', next)}
        renderInput={(input) => (
          <TextField
            {...input}
            label={`${label} (CWE)`}
            required={required}
            placeholder={cwes.length > 0 ? '' : t('A name, or any CWE number')}
            error={'cwes' in form.problems}
            helperText={form.problems.cwes}
          />
        )}
      />
    </>
  );
}

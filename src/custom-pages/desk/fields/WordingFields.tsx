import { Autocomplete, Box, Button, createFilterOptions, MenuItem, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { scoreCvss } from '@contract/cvss';
import { SEVERITIES, SEVERITY_LABELS, type Severity } from '@contract/severity';
import { useRead } from '../../../dataProvider/hooks';
import { Conflict } from '../../../ui/autosave/Conflict';
import type { Autosaved } from '../../../ui/autosave/useAutosave';
import { InputRow } from '../../../ui/forms/inputs';
import { keyOf } from '../places';
import { CvssCalculator } from './CvssCalculator';
import type { Rating, Wording } from './values';
import { WEAKNESSES } from './weaknesses';

interface FieldsProps {
  form: Autosaved<Wording>;
  /** Null for a template, whose vector always sets its severity. */
  findingId: string | null;
  readOnly: boolean;
}

export const describeRating = ({ severity, cvssVector, severityReason }: Rating): string =>
  [SEVERITY_LABELS[severity], cvssVector, severityReason].filter(Boolean).join('\n');
const describeWeakness = (cwe: number | null): string =>
  cwe ? `CWE-${cwe} ${WEAKNESSES.get(cwe) ?? ''}`.trim() : 'None';

export function TitleField({ form, findingId, readOnly }: FieldsProps): ReactElement {
  return (
    <>
      <Conflict form={form} field="title" label="Title" />
      <div id={keyOf({ findingId, field: 'title' })}>
        <TextField
          label="Title"
          fullWidth
          multiline
          disabled={readOnly}
          value={form.values.title}
          onChange={({ target }) => form.set('title', target.value.replace(/\n/g, ' '))}
          error={'title' in form.problems}
          helperText={form.problems.title}
        />
      </div>
    </>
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
        label="CVSS vector"
        disabled={readOnly}
        value={rating.cvssVector ?? ''}
        onChange={({ target }) => setVector(target.value)}
        error={problem !== undefined}
        helperText={
          cvss && 'score' in cvss
            ? `Scores ${cvss.score.toFixed(1)}, ${SEVERITY_LABELS[cvss.severity]}`
            : (problem ?? 'Version 3.1 or 4.0. It sets the severity.')
        }
        sx={{ flex: '1 1 240px', width: 'auto', m: 0 }}
      />
      {!readOnly && (
        <Button variant="outlined" onClick={() => setIsCalculating(true)}>
          Calculator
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
  const { rating, category, cwe } = form.values;
  const categories = useRead<{ categories: string[] }>('findings/categories').data?.categories ?? [];
  const cvss = scoreCvss(rating.cvssVector ?? '');
  const isOverride = 'severity' in cvss && cvss.severity !== rating.severity;
  return (
    <>
      <Conflict form={form} field="rating" label="Rating" describe={describeRating} />
      <Conflict form={form} field="category" label="Category" describe={String} />
      <Conflict form={form} field="cwe" label="Weakness" describe={describeWeakness} />
      <VectorField {...props} />
      <InputRow>
        <TextField
          select
          label="Severity"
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
        <Autocomplete
          disabled={readOnly}
          autoHighlight
          options={[...new Set([...categories, category])].filter(Boolean)}
          value={category || null}
          onChange={(_event, next) => form.set('category', next ?? '')}
          renderInput={(input) => <TextField {...input} label="Category" />}
        />
      </InputRow>
      {isOverride && (
        <TextField
          label="Why the severity differs from the vector’s"
          disabled={readOnly}
          value={rating.severityReason}
          onChange={({ target }) => form.set('rating', { ...rating, severityReason: target.value })}
          error={'rating' in form.problems}
          helperText={form.problems.rating}
        />
      )}
      <Autocomplete<number>
        disabled={readOnly}
        autoHighlight
        options={[...new Set([...WEAKNESSES.keys(), ...(cwe ? [cwe] : [])])]}
        getOptionLabel={describeWeakness}
        filterOptions={(options, state) => {
          const typed = Number(/^(?:cwe[- ]?)?(\d{1,5})$/i.exec(state.inputValue.trim())?.[1]);
          return [...new Set([...(typed ? [typed] : []), ...matchWeaknesses(options, state)])];
        }}
        value={cwe}
        onChange={(_event, next) => form.set('cwe', next)}
        renderInput={(input) => <TextField {...input} label="Weakness (CWE)" placeholder="A name, or any CWE number" />}
      />
    </>
  );
}

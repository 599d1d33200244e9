import { FormControlLabel, Radio, RadioGroup, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { CVSS_VERSIONS } from '@contract/cvss';
import { t } from '@contract/i18n';
import { formatScore } from '@contract/numbers';
import type { SuggestedRating } from '@contract/schemas/ai';
import { SEVERITY_LABELS } from '@contract/severity';
import { asModel } from '../../../editor/shared/form';
import { FactList, Marked } from '../../ai/notices';
import { WEAKNESSES } from '../fields/weaknesses';
import { Choices, type ReviewFrame } from './Choices';
import type { FindingDialogProps } from './DraftDialog';
import { TaskDialog } from './TaskDialog';

interface ReviewProps extends Pick<FindingDialogProps, 'form'> {
  frame: ReviewFrame;
  rating: SuggestedRating;
}

function Review({ form, frame, rating }: ReviewProps): ReactElement {
  const { cwe, cweReason, vector, vectorReason, score, severity, added } = rating;
  const now = form.values;
  function take(accepted: Set<string>): void {
    if (accepted.has('cwe')) form.set('cwes', [...new Set([cwe, ...form.values.cwes.slice(1)])]);
    // As when a vector is typed, a severity that was chosen for a reason stays.
    const chosen = now.rating.severityReason ? now.rating.severity : severity;
    if (accepted.has('vector')) form.set('rating', { ...now.rating, cvssVector: vector, severity: chosen });
  }
  const apply = (accepted: Set<string>): void => asModel(form.document, () => take(accepted));
  const offer = (value: string, present: string, reason: string): ReactElement => (
    <>
      <strong>{value}</strong>
      <Typography variant="caption" component="div" color="textSecondary" sx={{ mb: 1 }}>
        {present}
      </Typography>
      <Marked text={reason} facts={added} />
    </>
  );
  return (
    <Choices {...{ frame, apply }} keys={['cwe', 'vector']} none="">
      {(choice) => (
        <>
          <FactList lead={t('Check these, which the model was not given:')} facts={added} />
          {choice(
            'cwe',
            offer(
              `CWE-${cwe} ${WEAKNESSES.get(cwe) ?? ''}`,
              now.cwes[0] ? t('Now: CWE-{cwes}', { cwes: now.cwes[0] }) : t('Now: none'),
              cweReason,
            ),
          )}
          {choice(
            'vector',
            offer(
              t('{vector} scores {score}, {severity}', {
                vector,
                score: formatScore(score),
                severity: SEVERITY_LABELS[severity],
              }),
              t('Now: {cvssVector}, {severity}', {
                cvssVector: now.rating.cvssVector ?? t('no vector'),
                severity: SEVERITY_LABELS[now.rating.severity],
              }),
              vectorReason,
            ),
          )}
        </>
      )}
    </Choices>
  );
}

export default function RatingDialog({ findingId, form, onClose }: FindingDialogProps): ReactElement {
  const [version, setVersion] = useState(form.values.rating.cvssVector?.includes(':4.0') ? '4.0' : '3.1');
  return (
    <TaskDialog
      title={t('Suggest a CWE and a vector')}
      endpoint={{ name: 'POST /findings/:id/ai', id: findingId }}
      body={{ task: 'rating', version }}
      onClose={onClose}
      review={({ rating }, frame) => rating && <Review {...{ form, frame, rating }} />}
    >
      <Typography color="textSecondary">
        {t(
          'The model reads the title, description, impact and evidence, but not the present rating, and gives its reasons.',
        )}
      </Typography>
      <RadioGroup row aria-label={t('CVSS version')} value={version} onChange={(_event, chosen) => setVersion(chosen)}>
        {Object.keys(CVSS_VERSIONS).map((each) => (
          <FormControlLabel key={each} value={each} control={<Radio />} label={`CVSS ${each}`} />
        ))}
      </RadioGroup>
    </TaskDialog>
  );
}

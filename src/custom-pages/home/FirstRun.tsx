import DoneIcon from '@mui/icons-material/CheckCircle';
import OpenIcon from '@mui/icons-material/RadioButtonUnchecked';
import { Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Dashboard } from '@contract/schemas/insights';
import { Identity } from '../../ui/Identity';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';

export function FirstRun({ steps }: { steps: NonNullable<Dashboard['firstRun']> }): ReactElement {
  // A step that was skipped stays open, and is not the next one.
  const next = steps[steps.findLastIndex(({ done }) => done) + 1];
  const progress = t('{count} of {count2} done', {
    count: steps.filter(({ done }) => done).length,
    count2: steps.length,
  });
  return (
    <Section title={t('Set up your firm')} actions={<Typography color="textSecondary">{progress}</Typography>} flush>
      {steps.map((step) => (
        <Row
          key={step.label}
          actions={
            !step.done && (
              <Button component={Link} to={step.path} size="small" variant={step === next ? 'contained' : 'outlined'}>
                {step.action}
              </Button>
            )
          }
        >
          {step.done ? <DoneIcon color="success" titleAccess={t('Done')} /> : <OpenIcon color="disabled" />}
          <Identity name={step.label} details={[!step.done && step.hint]} />
        </Row>
      ))}
    </Section>
  );
}

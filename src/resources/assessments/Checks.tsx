import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { Section } from '../../ui/Section';
import { CheckList } from './CheckResults';

export function Checks({ assessmentId }: { assessmentId: string }): ReactElement {
  return (
    <Section title={t('Checks')}>
      <CheckList assessmentId={assessmentId} isBrief />
    </Section>
  );
}

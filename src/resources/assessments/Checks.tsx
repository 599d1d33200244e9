import type { ReactElement } from 'react';
import { Section } from '../../ui/Section';
import { CheckList } from './CheckResults';

export function Checks({ assessmentId }: { assessmentId: string }): ReactElement {
  return (
    <Section title="Checks">
      <CheckList assessmentId={assessmentId} isBrief />
    </Section>
  );
}

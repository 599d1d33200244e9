import type { ReactElement } from 'react';
import { CheckList } from '../../custom-pages/desk/panels/CheckList';
import { Section } from '../../ui/Section';

export function Checks({ assessmentId }: { assessmentId: string }): ReactElement {
  return (
    <Section title="Checks">
      <CheckList assessmentId={assessmentId} isBrief />
    </Section>
  );
}

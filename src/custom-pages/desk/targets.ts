import { useMemo } from 'react';
import { t } from '@contract/i18n';
import { figureTarget, sectionTarget } from '@contract/markdown-conventions';
import { useRead } from '../../dataProvider/hooks';
import type { Target } from '../../editor/references';
import { useOutline, useSections } from '../../resources/assessments/outline';

export function useTargets(id: string): Target[] {
  const [outline, sections] = [useOutline(id), useSections(id)];
  const figures = useRead('GET /assessments/:id/figures', { id }).data?.figures;
  return useMemo(
    () => [
      ...(outline ?? [])
        .filter(({ included }) => included)
        .map(({ reference, title }): Target => ({
          name: reference,
          kind: 'Finding',
          label: `${reference} ${title}`,
        })),
      ...(figures ?? []).map((figure): Target => ({
        name: figureTarget(figure.id),
        kind: 'Figure',
        label: figure.caption || t('Without a caption'),
      })),
      ...(sections ?? [])
        .filter(({ shown, key }) => shown && key !== 'tableOfContents')
        .map(({ key, title }): Target => ({ name: sectionTarget(key), kind: 'Section', label: title })),
    ],
    [outline, figures, sections],
  );
}

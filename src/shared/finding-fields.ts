import { useMemo } from 'react';
import { pathOf } from '@contract/finding-fields';
import type { FindingField } from '@contract/schemas/finding-fields';
import { useAll } from '../dataProvider/hooks';

/** The registry in its order, as far as this reader may know it. Undefined while it loads. */
export const useFindingFields = (): FindingField[] | undefined => useAll('findingfields').data;

/** By the name that a check, a comment or a change gives the field. */
export function useFieldLabels(): Map<string, string> {
  const fields = useFindingFields();
  return useMemo(() => new Map(fields?.map((field) => [pathOf(field), field.label])), [fields]);
}

import { useMemo } from 'react';
import { pathOf } from '@contract/finding-fields';
import type { FindingField } from '@contract/schemas/finding-fields';
import { useAll } from '../dataProvider/hooks';
import { useFirmWords } from './firm-words';

/** The registry in its order, as far as this reader may know it. Undefined while it loads. */
export function useFindingFields(): FindingField[] | undefined {
  const [fields, said] = [useAll('findingfields').data, useFirmWords()];
  return useMemo(
    () =>
      fields?.map((field) => ({
        ...{ ...field, label: said(field.label), help: said(field.help) },
        choices: field.choices.map((choice) => ({ ...choice, label: said(choice.label) })),
      })),
    [fields, said],
  );
}

/** By the name that a check, a comment or a change gives the field. */
export function useFieldLabels(): Map<string, string> {
  const fields = useFindingFields();
  return useMemo(() => new Map(fields?.map((field) => [pathOf(field), field.label])), [fields]);
}

import { lazy, Suspense, type ReactElement } from 'react';
import { useController } from 'react-hook-form';
import { RowsSkeleton } from '../ui/Skeletons';
import type { TextKind } from './InsertTools';

const RichText = lazy(async () => ({ default: (await import('./RichText')).RichText }));

interface MarkdownInputProps {
  source: string;
  label: string;
  /** The id of the assessment that takes screenshots. Without it, none can be added. */
  uploadTo?: string;
  kind?: TextKind;
}

/** The editor as an input of a form. */
export function MarkdownInput({ source, ...props }: MarkdownInputProps): ReactElement {
  const { field, fieldState } = useController({ name: source });
  return (
    <Suspense fallback={<RowsSkeleton rows={2} />}>
      <RichText
        {...props}
        value={(field.value as string | undefined) ?? ''}
        onChange={field.onChange}
        problem={fieldState.error?.message}
      />
    </Suspense>
  );
}

import type { ChildTask } from '../../platform/children';

/**
 * Writes an image again, upright and without its metadata, or says why it cannot. If documents cannot print that as
 * it is, it also writes `printCopy`.
 */
export const cleanImageTask: ChildTask<
  { source: string; target: string; printCopy: string },
  { problem: string; isTooLarge: boolean } | { hasPrintCopy: boolean }
> = {
  entry: 'modules/uploads/image.child',
};

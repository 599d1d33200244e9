import type { ChildTask } from '../../platform/children';

/** Writes an image again, upright and without its metadata, or says why it cannot. */
export const cleanImageTask: ChildTask<
  { source: string; target: string },
  { problem: string; isTooLarge: boolean } | null
> = {
  entry: 'modules/uploads/image.child',
};

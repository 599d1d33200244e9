import type { ChildTask } from '../children';

/** Writes an image as a small PNG without its metadata, and says whether it could be read. */
export const shrinkTask: ChildTask<{ source: string; target: string; isSquare: boolean }, boolean> = {
  entry: 'platform/pictures/shrink.child',
};

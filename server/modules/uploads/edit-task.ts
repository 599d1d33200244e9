import type { ImageEdit } from '@contract/schemas/desk';
import type { ChildTask } from '../../platform/children';

/** Writes an image again with its marks and its crop, or says why it cannot. */
export const editImageTask: ChildTask<{ source: string; target: string; edit: ImageEdit }, { problem: string } | null> =
  { entry: 'modules/uploads/edit.child' };

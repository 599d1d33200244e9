import { buffer } from 'node:stream/consumers';
import { LIBRARY_IMAGE, uploadUrl } from '@contract/markdown';
import type { NewFinding } from '@contract/schemas/findings';
import { libraryImageScope } from '../../access/library';
import { mapTexts } from '../../modules/imports';
import { uploadResource } from '../../modules/uploads';
import type { Work } from '../../platform/context';
import type { AssessmentRow } from '../../schema/assessments';

/** Gives a finding its own copy of each of its template's images, which can then be marked, published and erased. */
export async function withOwnImages(work: Work, assessment: AssessmentRow, wording: NewFinding): Promise<NewFinding> {
  const { files } = work.runtime;
  const { id: assessmentId, projectId, customerId } = assessment;
  const ids = [...JSON.stringify(wording).matchAll(LIBRARY_IMAGE)].map(([, id]) => id as string);
  const urls = new Map<string, string>();
  for (const { id, storageKey, contentType } of await libraryImageScope.loadAll(work, ids)) {
    const file = await files.keepBytes(await buffer(await files.read(storageKey)));
    const name = `template.${contentType.replace('image/', '')}`;
    const values = { ...file, assessmentId, projectId, customerId, contentType, name, shared: false };
    urls.set(id, uploadUrl((await uploadResource.insert(work, { ...values, createdById: work.actor.userId })).id));
  }
  return mapTexts(wording, (text) => text.replace(LIBRARY_IMAGE, (all, id: string) => urls.get(id) ?? all));
}

import { Id } from '@contract/schemas/common';
import type { DocumentKindName, DocumentName } from '@contract/shared-documents';
import type { Context, Work } from '../../platform/context';
import { notFound } from '../../platform/errors';
import type { RecordTable } from '../../platform/scope';

/** What the editor shows of a record. */
export interface RecordFields {
  customerId: string | null;
  /** The Markdown fields. */
  texts: Record<string, string>;
  values?: object;
  /** The other records whose changes change these fields. */
  parts?: string[];
}

/** Makes one kind of record something that people can write together. */
export interface DocumentKind {
  /** Its rows, and the first word of their actions. A document goes when its row does. */
  table: RecordTable;
  noun: string;
  /** Throws unless the actor may read every field. */
  mayWrite(context: Context, id: string): Promise<boolean>;
  /** Locks the record as a write would, and reads it. The actor is the portal. */
  lock(work: Work, id: string): Promise<RecordFields>;
  /** Saves changed fields as their author, through the command that the API uses. */
  write(work: Work, id: string, changes: Record<string, unknown>, byModel: boolean): Promise<unknown>;
  /** The field for one that a refusal names otherwise. */
  fieldOf?(name: string): string;
  /** Actions that may change the fields of any such record. */
  changedBy?: RegExp;
}

export type DocumentKinds = Partial<Record<DocumentKindName, DocumentKind>>;

export interface DocumentRef {
  name: DocumentName;
  id: string;
  kind: DocumentKind;
}

export function documentNamed(kinds: DocumentKinds, name: unknown): DocumentRef {
  const [, kindName = '', id = ''] = (typeof name === 'string' && /^(\w+):([\da-f-]+)$/.exec(name)) || [];
  const kind = Object.hasOwn(kinds, kindName) && kinds[kindName as DocumentKindName];
  if (!kind || !Id.safeParse(id).success) throw notFound('text');
  return { name: name as DocumentName, id, kind };
}

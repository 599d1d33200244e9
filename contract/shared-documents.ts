import type { Doc, Map as YMap, Text, XmlFragment } from 'yjs';
import { MEGABYTE } from './limits';

export const WRITING_PATH = '/writing/socket';

export const WRITING_LIMITS = {
  updateBytes: 8 * MEGABYTE,
  documentBytes: 40 * MEGABYTE,
  presenceBytes: 4000,
  /** For each socket. */
  messagesPerSecond: 200,
  /** For each person, in each server process. */
  bytesPerMinute: 32 * MEGABYTE,
  openPerSocket: 100,
} as const;

export type DocumentKindName = 'finding' | 'report' | 'template' | 'note';
export type DocumentName = `${DocumentKindName}:${string}`;

/** By field: why the record has not taken what the document holds. */
export type Problems = Record<string, string>;

/** `refusal` is final. Otherwise the same can be asked again after `retryInMs`. */
export type Answer<Reply = object> = (Reply & { ok: true }) | { ok: false; refusal?: string; retryInMs?: number };
type Ack<Reply = object> = (answer: Answer<Reply>) => void;

export interface ToServer {
  open(name: DocumentName, ack: Ack<{ state: Uint8Array; mayWrite: boolean; problems: Problems }>): void;
  close(name: DocumentName): void;
  /** Answered once it is committed. Nobody else hears of it before. */
  update(name: DocumentName, update: Uint8Array, byModel: boolean, ack: Ack): void;
  /** Writes the Markdown to the record. Unless it is urgent, that waits while others are typing. */
  save(name: DocumentName, isUrgent: boolean, ack: Ack<{ problems?: Problems }>): void;
  presence(name: DocumentName, clientId: number, update: Uint8Array): void;
}

/** Updates go to many, and so as Base64: socket.io would send bytes in a second frame to each. */
export interface ToBrowser {
  update(name: DocumentName, update: string): void;
  problems(name: DocumentName, problems: Problems): void;
  /** The reader's access has changed, or an update was too long to pass on. */
  reopen(name: DocumentName): void;
  presence(name: DocumentName, update: string): void;
  left(name: DocumentName, clientId: number): void;
}

/** The server stamps it on each presence. */
export interface Writer {
  id: string;
  name: string;
  color: string;
}

export const SIGNED_OUT = 'signed-out';

// A document holds a fragment for each Markdown field, the title as a line that merges too, and every other field whole.

export const textIn = (doc: Doc, field: string): XmlFragment => doc.getXmlFragment(`text:${field}`);
export const textFieldsIn = (doc: Doc): YMap<true> => doc.getMap('texts');
export const titleIn = (doc: Doc): Text => doc.getText('title');
export const valuesIn = (doc: Doc): YMap<unknown> => doc.getMap('values');

export const valueIn = (doc: Doc, field: string): unknown =>
  field === 'title' ? titleIn(doc).toJSON() : valuesIn(doc).get(field);

function setLine(line: Text, next: string): void {
  const [old, wanted] = [[...line.toJSON()], [...next]];
  const most = Math.min(old.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === wanted[head]) head += 1;
  while (head + tail < most && old.at(-1 - tail) === wanted.at(-1 - tail)) tail += 1;
  const start = old.slice(0, head).join('').length;
  line.delete(start, old.slice(head, old.length - tail).join('').length);
  line.insert(start, wanted.slice(head, wanted.length - tail).join(''));
}

export function setValueIn(doc: Doc, field: string, value: unknown): void {
  if (field === 'title') setLine(titleIn(doc), value as string);
  else if (value === undefined) valuesIn(doc).delete(field);
  else valuesIn(doc).set(field, value);
}

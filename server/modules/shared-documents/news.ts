import type { DocumentName, Problems } from '@contract/shared-documents';
import type { Runtime } from '../../platform/context';
import type { Db } from '../../platform/database/database';

export const NEWS = 'shared-document';
const LONGEST_SIGNAL_BYTES = 7000;

/** What every process passes on to those who have a document open. Updates are Base64. */
export interface News {
  name: DocumentName;
  /** The socket that it came from, which needs no copy. */
  from?: string;
  update?: string;
  problems?: Problems;
  presence?: string;
  left?: number;
  /** It did not fit into a signal, so each reader asks for the document again. */
  isTooLong?: true;
}

export const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');
export const fromBase64 = (text: string): Buffer => Buffer.from(text, 'base64');

export function announce({ signals }: Runtime, tx: Db, ...news: News[]): Promise<void> {
  const fitting = news.map((each): News => {
    const fits = Buffer.byteLength(JSON.stringify(each)) < LONGEST_SIGNAL_BYTES;
    return fits ? each : { name: each.name, from: each.from, isTooLong: true };
  });
  return signals.send(tx, NEWS, ...fitting);
}

import { MINUTE_MS } from '@contract/constants';

// A write keeps its Idempotency-Key until it is answered, also over a reload, so that sending it again does it once.
const STORE = 'unanswered-writes';
const KEPT_MS = 60 * MINUTE_MS;

interface Write {
  /** A short hash of the path and the body, too short to give a password away. */
  print: number;
  recordId?: string;
  key: string;
  at: number;
}

function printOf(path: string, body: unknown): number {
  const parts =
    body instanceof FormData
      ? [...body.values()].map((part) => (part instanceof File ? [part.name, part.size] : part))
      : body;
  let hash = 0;
  for (const sign of path + JSON.stringify(parts)) hash = (Math.imul(hash, 31) + sign.charCodeAt(0)) | 0;
  return hash;
}

const unanswered = (): Write[] =>
  (JSON.parse(sessionStorage.getItem(STORE) ?? '[]') as Write[]).filter(({ at }) => Date.now() - at < KEPT_MS);
const keep = (writes: Write[]): void => sessionStorage.setItem(STORE, JSON.stringify(writes));

/** The key for a write, and what to call once the server has said how it went. */
export function keyFor(path: string, body: unknown): { key: string; settle: () => void } {
  const [print, recordId] = [printOf(path, body), /[\da-f-]{36}/.exec(path)?.[0]];
  // `randomUUID` is missing on a page that is not served over TLS.
  const write = unanswered().find((each) => each.print === print) ?? {
    print,
    recordId,
    key: crypto.getRandomValues(new Uint32Array(4)).join('-'),
    at: Date.now(),
  };
  keep([...unanswered().filter((each) => each.print !== print), write]);
  // After "unlock", an earlier "lock" that went unanswered is no longer what a second one means.
  const isOvertaken = (each: Write): boolean =>
    recordId !== undefined && each.recordId === recordId && each.at < write.at;
  return {
    key: write.key,
    settle: () => keep(unanswered().filter((each) => each.print !== print && !isOvertaken(each))),
  };
}

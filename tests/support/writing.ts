import { io } from 'socket.io-client';
import { XmlText, type XmlElement } from 'yjs';
import { print, readFragment } from '@contract/editor/fragments';
import { textIn, WRITING_PATH, type DocumentName } from '@contract/shared-documents';
import { SharedDocument } from '../../src/editor/shared/document';
import type { Unsent } from '../../src/editor/shared/outbox';

export interface Person {
  userId: string;
  cookie: string;
}

/** One tab with a document open, on the browser's own client. `storage` stands for what outlasts a reload. */
export function openTab(
  url: string,
  { userId, cookie }: Person,
  name: DocumentName,
  storage = new Map<object, Unsent[]>(),
) {
  const socket = io(url, {
    path: WRITING_PATH,
    forceNew: true,
    transports: ['websocket'],
    reconnectionDelay: 100,
    reconnectionDelayMax: 300,
    auth: { userId },
    extraHeaders: { cookie },
  });
  const document = new SharedDocument(name, socket, {
    keep: (unsent) => Boolean(storage.set(socket, structuredClone(unsent))),
    others() {
      const keys = [...storage.keys()].filter((key) => key !== socket);
      return {
        unsent: keys.flatMap((key) => storage.get(key)!),
        release: () => keys.forEach((key) => storage.delete(key)),
      };
    },
  });
  const fragment = (field: string) => textIn(document.doc, field);
  return {
    socket,
    document,
    fragment,
    loaded: new Promise<void>((resolve) =>
      document.subscribe(() => (document.standing.isLoaded || document.standing.refusal) && resolve()),
    ),
    read: (field: string) => print(readFragment(fragment(field)), []).markdown,
    /** At the end of a paragraph, unless `at` says where in it. */
    type(field: string, words: string, paragraph = 0, at?: (text: string) => number) {
      const block = fragment(field).get(paragraph) as XmlElement;
      if (block.length === 0) block.insert(0, [new XmlText()]);
      const run = block.get(0) as XmlText;
      run.insert(at?.(run.toString()) ?? run.length, words);
    },
    close() {
      document.destroy();
      socket.close();
    },
  };
}

export type Tab = ReturnType<typeof openTab>;

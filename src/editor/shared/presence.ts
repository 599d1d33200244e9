import type { Socket } from 'socket.io-client';
import { applyAwarenessUpdate, Awareness, encodeAwarenessUpdate, removeAwarenessStates } from 'y-protocols/awareness';
import type { Doc } from 'yjs';
import type { DocumentName, ToBrowser, ToServer } from '@contract/shared-documents';

export type WritingSocket = Socket<ToBrowser, ToServer>;

const SHOW_EVERY_MS = 200;
const FROM_OTHERS = 'others';

/** Who else is in a document, and where. Nothing of it is stored. */
export class Presence {
  readonly awareness: Awareness;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly doc: Doc,
    private readonly name: DocumentName,
    private readonly socket: WritingSocket,
  ) {
    this.awareness = new Awareness(doc);
    this.awareness.on('update', ({ added }: { added: number[] }, origin: unknown) => {
      if (origin === 'local') this.showSoon();
      // A newcomer has not heard of us.
      else if (added.length > 0) this.renew();
    });
  }

  renew = (): void => this.awareness.setLocalState(this.awareness.getLocalState());
  hear = (update: Uint8Array): void => applyAwarenessUpdate(this.awareness, update, FROM_OTHERS);

  /** Without ids, everyone else. They count as newcomers when they are next heard. */
  forget(clientIds = [...this.awareness.meta.keys()]): void {
    const others = clientIds.filter((id) => id !== this.doc.clientID);
    removeAwarenessStates(this.awareness, others, FROM_OTHERS);
    for (const id of others) this.awareness.meta.delete(id);
  }

  private showSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const { clientID } = this.doc;
      if (this.socket.connected && !this.doc.isDestroyed)
        this.socket.emit('presence', this.name, clientID, encodeAwarenessUpdate(this.awareness, [clientID]));
    }, SHOW_EVERY_MS);
  }
}

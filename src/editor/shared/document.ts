import * as Y from 'yjs';
import {
  setValueIn,
  valueIn,
  type Answer,
  type DocumentName,
  type Problems,
  type ToBrowser,
} from '@contract/shared-documents';
import { Outbox, type Keeper, type Unsent } from './outbox';
import { Presence, type WritingSocket } from './presence';
import { forgottenIn, same, valuesOver } from './rejoining';
import type { SaveState } from './save-states';

const QUIET_MS = 800;
const RETRY_MS = 2000;
const PATIENCE_MS = 30_000;
const NOT_TYPED_HERE = Symbol('not typed here');

const bytesOf = (base64: string): Uint8Array => Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

export interface Standing {
  /** It has been loaded once, and can be edited from then on, offline too. */
  isLoaded: boolean;
  mayWrite: boolean;
  problems: Problems;
  /** Why the server will not open it, or take what was typed. */
  refusal?: string;
  /** By field: what someone else had saved when a change that was made without seeing it took its place. */
  replaced: Record<string, unknown>;
}

/** One record's fields, as this tab shares them with the server. An edit stays in the outbox until it is committed. */
export class SharedDocument {
  readonly doc = new Y.Doc();
  readonly presence: Presence;
  readonly outbox: Outbox;
  standing: Standing = { isLoaded: false, mayWrite: false, problems: {}, replaced: {} };
  /** While set, what is changed counts in the history as a model's. */
  isModels = false;
  uploads = 0;

  private readonly listeners = new Set<() => void>();
  private readonly heard: [event: string, listener: (...args: never[]) => void][] = [];
  private changedValues: Unsent['values'] = {};
  private isOpen = false;
  /** Edits are counted as they are committed, and again once the record holds them. */
  private committed = 0;
  private saved = 0;
  private opening = Promise.resolve();
  private sending?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly name: DocumentName,
    private readonly socket: WritingSocket,
    keeper: Keeper,
  ) {
    this.presence = new Presence(this.doc, name, socket);
    this.outbox = new Outbox(keeper);
    this.doc.on('update', (update: Uint8Array, origin: unknown) => {
      if (origin !== NOT_TYPED_HERE && this.standing.mayWrite) this.queue(update);
    });
    this.hear('update', (update) => Y.applyUpdate(this.doc, bytesOf(update), NOT_TYPED_HERE));
    this.hear('problems', (problems) => this.publish({ problems }));
    this.hear('presence', (update) => this.presence.hear(bytesOf(update)));
    this.hear('left', (clientId) => this.presence.forget([clientId]));
    this.hear('reopen', this.open);
    socket.on('connect', this.open).on('disconnect', this.noteCut);
    this.adopt();
    this.open();
  }

  get state(): SaveState {
    const { refusal, mayWrite, problems, isLoaded } = this.standing;
    const hasUnsent = this.outbox.entries.length > 0;
    if (hasUnsent && (refusal || (isLoaded && !mayWrite))) return 'barred';
    if (!refusal && (hasUnsent || this.uploads > 0 || this.saved < this.committed))
      return this.socket.connected ? 'saving' : 'offline';
    return Object.keys(problems).length > 0 ? 'refused' : 'saved';
  }

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  publish(changes: Partial<Standing> = {}): void {
    const next = { ...this.standing, ...changes };
    if (!same(next, this.standing) || changes.replaced) this.standing = next;
    for (const listener of this.listeners) listener();
  }

  setValue(field: string, to: unknown): void {
    if (field !== 'title') this.changedValues[field] = { from: valueIn(this.doc, field), to };
    this.doc.transact(() => setValueIn(this.doc, field, to));
  }

  /** The document is not saved, and stays open, until the task ends. */
  async whileUploading(task: () => Promise<void>): Promise<void> {
    this.uploads += 1;
    this.publish();
    await task().finally(() => {
      this.uploads -= 1;
      this.publish();
    });
  }

  /** Takes over what other tabs hold unsent. */
  adopt(): void {
    const adopted = this.outbox.adopt();
    for (const { update } of adopted) Y.applyUpdate(this.doc, update, NOT_TYPED_HERE);
    if (adopted.length > 0 && this.isOpen) this.open();
  }

  /** Sends what is unsent, and has it written to the record. */
  flush = async (isUrgent = true): Promise<void> => {
    clearTimeout(this.timer);
    await this.opening;
    await this.send();
    const { committed } = this;
    if (!this.isOpen || this.saved === committed) return;
    const answer = await this.ask((socket) => socket.emitWithAck('save', this.name, isUrgent));
    if (!answer) return;
    this.saved = Math.max(this.saved, committed);
    this.publish(answer.problems && { problems: answer.problems });
  };

  destroy(): void {
    clearTimeout(this.timer);
    this.isOpen = false;
    this.socket.off('connect', this.open).off('disconnect', this.noteCut);
    for (const [event, listener] of this.heard) this.socket.off(event as 'reopen', listener);
    if (this.socket.connected) this.socket.emit('close', this.name);
    this.listeners.clear();
    this.doc.destroy();
  }

  private hear<Event extends keyof ToBrowser>(
    event: Event,
    listener: (payload: Parameters<ToBrowser[Event]>[1] & {}) => void,
  ): void {
    const own = (name: DocumentName, payload?: never): unknown => name === this.name && listener(payload as never);
    this.heard.push([event, own]);
    this.socket.on(event as 'reopen', own);
  }

  private noteCut = (): void => {
    this.isOpen = false;
    this.presence.forget();
    this.publish();
  };

  /** Asks until there is an answer. It gives none if the connection ends first, or the server refuses. */
  private async ask<Reply>(
    call: (socket: ReturnType<WritingSocket['timeout']>) => Promise<Answer<Reply>>,
  ): Promise<Reply | undefined> {
    const { id } = this.socket;
    while (this.socket.connected && this.socket.id === id && !this.doc.isDestroyed) {
      const answer = await call(this.socket.timeout(PATIENCE_MS)).catch(() => undefined);
      if (answer?.ok) return answer;
      if (answer?.refusal) return void this.publish({ refusal: answer.refusal, mayWrite: false });
      if (this.socket.connected) await pause(answer?.retryInMs ?? RETRY_MS);
    }
    return undefined;
  }

  private open = (): void => {
    this.opening = this.load();
    void this.flush();
  };

  private async load(): Promise<void> {
    const held = this.standing.isLoaded ? Y.encodeStateVector(this.doc) : undefined;
    const answer = await this.ask((socket) => socket.emitWithAck('open', this.name));
    if (!answer || this.doc.isDestroyed) return;
    const { mayWrite, problems } = answer;
    const state = new Uint8Array(answer.state);
    const unsent = mayWrite ? this.outbox.entries : [];
    const wanted = valuesOver(state, unsent);
    const forgotten = held && mayWrite && forgottenIn(this.doc, held, state, unsent);
    if (forgotten) this.outbox.add({ update: forgotten, byModel: false, values: {} });
    Y.applyUpdate(this.doc, state, NOT_TYPED_HERE);
    this.isOpen = true;
    this.publish({
      isLoaded: true,
      mayWrite,
      problems,
      refusal: undefined,
      replaced: { ...this.standing.replaced, ...wanted.replaced },
    });
    // Yjs would choose between two such values by chance. The later one stands, and its writer is shown the other.
    for (const [field, to] of wanted.values) if (!same(valueIn(this.doc, field), to)) this.setValue(field, to);
    this.presence.renew();
  }

  private queue(update: Uint8Array): void {
    this.outbox.add({ update, byModel: this.isModels, values: this.changedValues });
    this.changedValues = {};
    queueMicrotask(() => void this.send());
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(false), QUIET_MS);
    this.publish();
  }

  private async send(): Promise<void> {
    while (this.sending) await this.sending;
    if (!this.isOpen || !this.standing.mayWrite || this.outbox.entries.length === 0) return;
    this.sending = this.sendAll().finally(() => (this.sending = undefined));
    await this.sending;
  }

  private async sendAll(): Promise<void> {
    for (let [next] = this.outbox.entries; next && this.isOpen; [next] = this.outbox.entries) {
      const { update, byModel } = Object.assign(next, { wasSent: true });
      if (!(await this.ask((socket) => socket.emitWithAck('update', this.name, update, byModel)))) return;
      if (this.doc.isDestroyed) return;
      this.committed += 1;
      this.outbox.remove(next);
    }
  }
}

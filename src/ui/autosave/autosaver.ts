import { ApiFailure, messageOf } from '../../dataProvider/http';
import { dropDraft, readDraft, writeDraft } from '../../state/drafts';

const QUIET_MS = 800;
const LONGEST_WAIT_MS = 5000;
const RETRY_MS = 3000;

export interface Stored<Values> {
  version: number;
  values: Values;
}

interface Edit {
  /** The server's value when the typing began. */
  from: unknown;
  to: unknown;
  /** What was last sent. If the server holds this, the change there is our own, even if its reply was lost. */
  sent?: unknown;
  /** Saved, but kept on screen, because the server tidied it and a space just typed would vanish. */
  isSaved?: boolean;
  problem?: string;
}

export const SAVE_STATES = ['conflict', 'refused', 'offline', 'saving', 'saved'] as const;
export type SaveState = (typeof SAVE_STATES)[number];

export interface Snapshot<Values> {
  values: Values;
  state: SaveState;
  problems: Partial<Record<keyof Values, string>>;
  /** The other person's value of each field that both changed. */
  conflicts: Partial<Values>;
}

export interface AutosaveTarget<Values> {
  draftKey: string;
  save(changes: Partial<Values>, version: number): Promise<Stored<Values>>;
  /** The current record in a 409's reply. */
  currentIn(failure: ApiFailure): Stored<Values>;
  /** The field that shows a problem which the server names otherwise. */
  fieldOf?(name: string): string;
  /** Whether a call can succeed, which it cannot once the sign-in has ended. */
  canSend(): boolean;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const tidy = (value: unknown): string | undefined =>
  JSON.stringify(value, (_name, each: unknown) => (typeof each === 'string' ? each.trim() : each));

/** Keeps one record's unsent edits in the browser's storage, and sends them until they are saved. */
export class Autosaver<Values extends object> {
  snapshot: Snapshot<Values>;
  private readonly edits: Map<string, Edit>;
  private readonly listeners = new Set<() => void>();
  private timer?: ReturnType<typeof setTimeout>;
  private waitingSince?: number;
  private sending?: Promise<void>;
  private isOffline = false;
  private hasDraft: boolean;

  constructor(
    private stored: Stored<Values>,
    private readonly target: AutosaveTarget<Values>,
  ) {
    this.edits = new Map(readDraft<[string, Edit][]>(target.draftKey));
    this.hasDraft = this.edits.size > 0;
    for (const edit of this.edits.values()) edit.problem = undefined;
    this.snapshot = this.reconcile();
  }

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set = <Field extends keyof Values & string>(field: Field, to: Values[Field]): void => {
    const edit = this.edits.get(field);
    this.edits.set(field, { from: edit ? edit.from : this.stored.values[field], sent: edit?.sent, to });
    this.publish();
    this.waitingSince ??= Date.now();
    this.sendIn(Math.min(QUIET_MS, this.waitingSince + LONGEST_WAIT_MS - Date.now()));
  };

  /** Ends a conflict with this value. */
  settle = <Field extends keyof Values & string>(field: Field, value: Values[Field]): void => {
    this.edits.delete(field);
    this.set(field, value);
  };

  /** Takes in a newer record. Fields that were not edited here follow it. */
  receive(stored: Stored<Values>): void {
    if (stored.version <= this.stored.version) return;
    this.stored = stored;
    this.publish();
  }

  /** Sends what can be sent now. */
  flush = async (): Promise<void> => {
    clearTimeout(this.timer);
    this.waitingSince = undefined;
    this.sending ??= this.sendAll().finally(() => (this.sending = undefined));
    await this.sending;
  };

  /** After a last try, what is unsent waits in the draft for the next visit. */
  async close(): Promise<void> {
    await this.flush();
    if (this.listeners.size === 0) clearTimeout(this.timer);
  }

  private sendIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), milliseconds);
  }

  private theirs = (field: string): unknown => Reflect.get(this.stored.values, field);

  private sendable(): [string, Edit][] {
    return [...this.edits].filter(
      ([field, edit]) => !edit.isSaved && !edit.problem && same(edit.from, this.theirs(field)),
    );
  }

  private async sendAll(): Promise<void> {
    for (let batch = this.sendable(); batch.length > 0; batch = this.sendable()) {
      this.isOffline = !this.target.canSend() || !(await this.send(batch));
      this.publish();
      if (this.isOffline) return this.sendIn(RETRY_MS);
      // More was typed meanwhile, and its own timer is running.
      if (this.waitingSince !== undefined) return this.sendIn(QUIET_MS);
    }
  }

  /** Says whether the server gave an answer. */
  private async send(batch: [string, Edit][]): Promise<boolean> {
    for (const [, edit] of batch) edit.sent = edit.to;
    this.publish();
    const changes = Object.fromEntries(batch.map(([field, { to }]) => [field, to]));
    try {
      const saved = await this.target.save(changes as Partial<Values>, this.stored.version);
      for (const [field, to] of Object.entries(changes)) {
        const edit = this.edits.get(field);
        if (edit)
          this.edits.set(field, { from: Reflect.get(saved.values, field), to: edit.to, isSaved: same(edit.to, to) });
      }
      if (saved.version >= this.stored.version) this.stored = saved;
    } catch (error) {
      if (!(error instanceof ApiFailure) || [0, 401, 429].includes(error.status) || error.status >= 500) return false;
      if (error.body.code === 'stale-version') this.stored = this.target.currentIn(error);
      else this.refuse(batch, error);
    }
    return true;
  }

  /** Holds back only the fields that the server named, so that the others are still saved. */
  private refuse(batch: [string, Edit][], failure: ApiFailure): void {
    const named = Object.entries(failure.body.fields ?? {});
    const problems = new Map(named.map(([name, problem]) => [this.target.fieldOf?.(name) ?? name, problem]));
    const isNamed = batch.some(([field]) => problems.has(field));
    for (const [field, edit] of batch) edit.problem = isNamed ? problems.get(field) : messageOf(failure);
  }

  private reconcile(): Snapshot<Values> {
    const shown: Record<string, unknown> = {};
    const problems: Record<string, string> = {};
    const conflicts: Record<string, unknown> = {};
    for (const [field, edit] of this.edits) {
      const theirs = this.theirs(field);
      if ('sent' in edit && edit.sent !== undefined && tidy(edit.sent) === tidy(theirs)) edit.from = theirs;
      const isInFlight = edit.sent !== undefined && !same(edit.sent, theirs) && !same(edit.sent, edit.to);
      if ((same(edit.to, theirs) && !(isInFlight && this.sending)) || (edit.isSaved && !same(edit.from, theirs))) {
        this.edits.delete(field);
        continue;
      }
      shown[field] = edit.to;
      if (!same(edit.from, theirs)) conflicts[field] = theirs;
      else if (edit.problem) problems[field] = edit.problem;
    }
    const unsent = this.sendable().length > 0;
    const holds = [
      Object.keys(conflicts).length > 0,
      Object.keys(problems).length > 0,
      unsent && this.isOffline,
      unsent,
      true,
    ];
    const state = SAVE_STATES[holds.indexOf(true)] as SaveState;
    return { values: { ...this.stored.values, ...shown }, state, problems, conflicts } as Snapshot<Values>;
  }

  private publish(): void {
    this.snapshot = this.reconcile();
    const unsent = [...this.edits].filter(([, edit]) => !edit.isSaved);
    if (unsent.length > 0) writeDraft(this.target.draftKey, unsent);
    else if (this.hasDraft) dropDraft(this.target.draftKey);
    this.hasDraft = unsent.length > 0;
    for (const listener of this.listeners) listener();
  }
}

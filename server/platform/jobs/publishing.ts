import type { Db } from '../database/database';

export type Lane = 'general' | 'mail' | 'render' | 'import' | 'scanner';

/** What `work.record` announces. It names the record and holds none of it: a job loads it afresh. */
export interface RecordedEvent {
  action: string;
  id: string;
  actorId: string | null;
  fields: string[];
}

export interface JobQueue {
  publish(tx: Db, event: RecordedEvent): Promise<void>;
  /** Queues one failed job afresh, or all of them, and says how many. */
  retry(tx: Db, id?: string): Promise<number>;
  /** Tells idle workers that a transaction has committed. */
  wake(): void;
  /** Runs the jobs that are due, here and now, until none is left. */
  drain(lanes?: Lane[]): Promise<void>;
  runRoutines(): Promise<void>;
  startWorkers(): Promise<void>;
  stop(): Promise<void>;
}

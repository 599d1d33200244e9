import type { Context } from '../context';

/** What `work.record` announces. It names the record and holds none of it: a job loads it afresh. */
export interface RecordedEvent {
  action: string;
  id: string;
  actorId: string | null;
  fields: string[];
}

/** Each lane runs one job at a time, so a long render never holds up mail. */
export const LANES = {
  general: { retryLimit: 8 },
  // With backoff, sixteen retries outlast an outage of a day.
  mail: { retryLimit: 16 },
  render: { retryLimit: 4 },
  import: { retryLimit: 4 },
  scanner: { retryLimit: 2 },
} as const;
export type Lane = keyof typeof LANES;

/** A durable reaction to an event. It runs as the system, is retried if it throws, and must be safe to run twice. */
export interface Job {
  name: string;
  lane: Lane;
  on: string[];
  run(context: Context, event: RecordedEvent): Promise<void>;
  /** Called when the last retry has failed too. */
  giveUp?(context: Context, event: RecordedEvent, reason: string): Promise<void>;
}

/** Work that the clock causes. It finds what is due in the data, so a run that is missed or repeated does no harm. */
export interface Routine {
  name: string;
  run(context: Context): Promise<void>;
}

import type { Context } from '../context';
import type { Lane, RecordedEvent } from './publishing';

/** Each lane runs one job at a time, so a long render never holds up mail. */
export const LANES = {
  general: { retryLimit: 8 },
  // With backoff, sixteen retries outlast an outage of a day.
  mail: { retryLimit: 16 },
  render: { retryLimit: 4 },
  import: { retryLimit: 4 },
  scanner: { retryLimit: 2 },
} satisfies Record<Lane, object>;

/** Thrown by a job that no retry can help. It is given up at once. */
export class FinalFailure extends Error {}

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

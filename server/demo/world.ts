import { HOUR_MS } from '@contract/constants';
import { addDays, addMilliseconds, type CalendarDate } from '@contract/dates';
import { systemActor, type Actor } from '../platform/actor';
import { workIn, type Runtime, type Work } from '../platform/context';
import type { Db } from '../platform/database/database';

const SYSTEM = 'system';

/** The sample firm while it is being made. Days count from today: -30 is a month ago. */
export interface World {
  /** A command's context, as one of the cast on one day. */
  as(key: string, day: number): Work;
  asSystem(day: number): Work;
  date(day: number): CalendarDate;
  actors: Map<string, Actor>;
  /** Ids by the keys of the cast, and of engagements as `key.project`, `key.round1` and so on. */
  ids: Map<string, string>;
  id(key: string): string;
}

export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new Error(`The sample firm has no ${name}.`);
  return value;
}

/** All that one stage of the making hands to the next. It is stored as JSON. */
export interface Progress {
  today: CalendarDate;
  stagesDone: number;
  steps: number;
  actors: Record<string, Actor>;
  ids: Record<string, string>;
}

export const noProgress = (today: CalendarDate): Progress => ({
  ...{ today, stagesDone: 0, steps: 0, ids: {} },
  actors: { [SYSTEM]: systemActor(today) },
});

/** Plays one stage in a transaction. */
export async function advance(
  runtime: Runtime,
  tx: Db,
  progress: Progress,
  stage: (world: World) => Promise<void>,
): Promise<Progress> {
  const realNow = runtime.clock.now();
  const [actors, ids] = [new Map(Object.entries(progress.actors)), new Map(Object.entries(progress.ids))];
  const { today } = progress;
  let { steps } = progress;

  const world: World = {
    actors,
    ids,
    id: (key) => required(ids.get(key), key),
    date: (day) => addDays(today, day),
    asSystem: (day) => world.as(SYSTEM, day),
    as(key, day) {
      // Each step is a little later in its day than the one before, and none is in the future.
      const moment = addMilliseconds(`${world.date(day)}T00:00:00.000Z`, 14 * HOUR_MS + ++steps * 10_000);
      const clock = { now: () => (moment < realNow ? moment : realNow) };
      return workIn({ ...runtime, clock }, tx, { ...required(actors.get(key), key), today: world.date(day) });
    },
  };
  await stage(world);
  const stagesDone = progress.stagesDone + 1;
  return { today, stagesDone, steps, actors: Object.fromEntries(actors), ids: Object.fromEntries(ids) };
}

import type { Place } from './memory';
import type { Portal } from './portal';

export interface Invocation {
  portal: Portal;
  place: Place;
  operands: string[];
  /** What follows `--`. */
  rest: string[];
  text(flag: string): string | undefined;
  isSet(flag: string): boolean;
}

export interface Outcome {
  link: string;
  /** For people. */
  lines?: string[];
  /** For `--json`. */
  result: object;
  exitCode?: number;
}

export interface TesterCommand {
  flags: Record<string, 'string' | 'boolean'>;
  /** Its standard output is another program's, so what it says goes to standard error. */
  passesThrough?: true;
  takesFiles?: true;
  run(invocation: Invocation): Promise<Outcome>;
}

export const pageOf = ({ url, assessmentId }: Place, tab: string): string =>
  `${url}/app/assessments/${assessmentId}?tab=${tab}`;

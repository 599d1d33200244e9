import type { ObservationRow } from '../../../schema/scans';

/** One raw result, in the scanner's own words. */
export type RawObservation = Pick<
  ObservationRow,
  | 'ruleId'
  | 'title'
  | 'severity'
  | 'host'
  | 'place'
  | 'description'
  | 'remediation'
  | 'evidence'
  | 'references'
  | 'cvssVector'
  | 'cwe'
>;

/** Where a format puts what it reads. */
export interface Sink {
  /** A host that the scan covered, whether or not anything was found on it. */
  host(written: string): void;
  observation(observation: RawObservation): void;
}

/** The file's fault, told to the person who uploaded it. */
export class UnreadableScan extends Error {}

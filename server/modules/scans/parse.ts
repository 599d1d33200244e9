import { closeSync, openSync, writeSync } from 'node:fs';
import { hostOf } from '@contract/addresses';
import { LIMITS } from '@contract/limits';
import { noSeverities } from '@contract/severity';
import { storable } from '@contract/text';
import { UnreadableScan, type Sink } from './formats/format';
import { readXmlScan } from './formats/xml';
import { XML_FORMATS } from './formats';
import type { ParsedScan } from './parse-task';
import { textOf } from './text';

function fitted(_key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return storable(value.length > LIMITS.textCharacters ? `${value.slice(0, LIMITS.textCharacters - 1)}…` : value);
}

export async function parseScan(source: string, target: string): Promise<ParsedScan> {
  const output = openSync(target, 'w');
  const hosts = new Set<string>();
  const bySeverity = noSeverities();
  let observations = 0;
  const sink: Sink = {
    host: (written) => void hosts.add(hostOf(written)),
    observation(observation) {
      observations += 1;
      bySeverity[observation.severity] += 1;
      writeSync(output, `${JSON.stringify({ ...observation, host: hostOf(observation.host) }, fitted)}\n`);
    },
  };
  try {
    const format = await readXmlScan(textOf(source), XML_FORMATS, sink);
    hosts.delete('');
    return { format, summary: { observations, bySeverity, hosts: hosts.size } };
  } catch (error) {
    if (error instanceof UnreadableScan) return { error: storable(error.message) };
    throw error;
  } finally {
    closeSync(output);
  }
}

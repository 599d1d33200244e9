import { createHash } from 'node:crypto';
import { isIP } from 'node:net';
import { crc32 } from 'node:zlib';
import { hostOf, parseTarget } from '@contract/addresses';
import { LIMITS } from '@contract/limits';
import type { ObservationDetails } from '@contract/schemas/scans';
import { noSeverities, worstFirst, type Severity } from '@contract/severity';
import { asTitle, storable } from '@contract/text';
import type { ObservationRow } from '../../schema/scans';
import { paragraphs, type RawObservation, type Sink } from './formats/format';
import { idOfLine, type ParseInput, type ReadScan, type Subject } from './parse-task';

type Line = Pick<
  ObservationRow,
  'id' | 'subject' | 'ruleId' | 'title' | 'severity' | 'host' | 'place' | 'port' | 'protocol' | 'service'
> & { details: ObservationDetails };

// Short enough for an index, in any script.
const KEY_CHARACTERS = 300;
const MOST_REFERENCES = 200;

const fit = (text = '', length: number = LIMITS.textCharacters): string =>
  storable(text.length > length ? `${text.slice(0, length - 1)}…` : text);
/** A string cut from a parser's buffer keeps the whole buffer alive. */
const copyOf = (text: string): string => Buffer.from(text).toString();

function idOf(...parts: string[]): string {
  return createHash('sha256')
    .update(JSON.stringify(parts))
    .digest('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

function detailsOf(raw: RawObservation): ObservationDetails {
  return {
    description: fit(raw.description),
    remediation: /^n\/a$/i.test(raw.remediation ?? '') ? '' : fit(raw.remediation),
    evidence: fit(raw.evidence),
    request: fit(raw.request),
    response: fit(raw.response),
    references: [...new Set(raw.references)].slice(0, MOST_REFERENCES).map((reference) => fit(reference, 2000)),
    cvssVector: fit(raw.cvssVector ?? '', KEY_CHARACTERS) || null,
    cwe: raw.cwe ?? null,
  };
}

function rangesIn(text: string): [number, number][] {
  return text.split(',').flatMap((range): [number, number][] => {
    const [, first, last = first] = /^(\d{1,5})(?:-(\d{1,5}))?$/.exec(range) ?? [];
    return first ? [[Number(first), Number(last)]] : [];
  });
}

/** What a further result of the same rule and place has to add to the first. */
interface Repeats {
  severity: Severity;
  texts: Set<string>;
  length: number;
}

function withRepeats(line: Line, { severity, texts }: Repeats): Line {
  const { evidence, request, response } = line.details;
  const added = [...texts].filter((text) => ![evidence, request, response].includes(text));
  return {
    ...line,
    severity: worstFirst(severity, line.severity) < 0 ? severity : line.severity,
    details: { ...line.details, evidence: fit(paragraphs(evidence, ...added)) },
  };
}

/** Counts raw results, gives each its lasting id, and writes each id once. `complete` gives a written line with its repeats, if it has any. */
export function createCollector(
  tool: string,
  { projectId, names = {} }: ParseInput,
  write: (line: string) => void,
): {
  sink: Sink;
  finish(): Omit<ReadScan, 'format' | 'scannedAt'> & { complete?: (line: string) => string | undefined };
} {
  const summary = { observations: 0, bySeverity: noSeverities() };
  const countedHosts = new Set<string>();
  /** By id: a mark of the words that it was written with. */
  const written = new Map<string, number>();
  const repeats = new Map<string, Repeats>();
  const subjects = new Map<string, Subject>();
  const spellings = new Map<string, Subject>();
  const firstWithTexts = new Map<string, string>();
  let ports: ReadScan['ports'] = null;
  let held: Line | undefined;

  function subjectOf(name: string, host: string): Subject {
    const subject = copyOf(fit(`${tool} ${name}`, KEY_CHARACTERS));
    if (!subjects.has(subject))
      subjects.set(subject, {
        subject,
        host: copyOf(host),
        ip: isIP(host) && !host.includes('%') ? copyOf(host) : null,
        isUnfinished: false,
      });
    return subjects.get(subject) as Subject;
  }

  function subjectOfHost(spelled: string): Subject {
    const known = spellings.get(spelled);
    if (known) return known;
    const bare = fit(hostOf(spelled.slice(0, 2000)), 253);
    const host = (Object.hasOwn(names, bare) && names[bare]) || (parseTarget(bare)?.address ?? bare);
    spellings.set(copyOf(spelled), subjectOf(host, host));
    return subjectOf(host, host);
  }

  function flush(): void {
    if (!held) return;
    const { description, remediation, references, ...own } = held.details;
    const textsId = idOf(description, remediation, ...references);
    const likeId = firstWithTexts.get(textsId);
    if (!likeId) firstWithTexts.set(textsId, held.id);
    write(`${JSON.stringify(likeId ? { ...held, likeId, details: own } : held)}\n`);
    held = undefined;
  }

  function noteRepeat(id: string, raw: RawObservation, words: (string | undefined)[]): void {
    const known = repeats.get(id) ?? { severity: raw.severity, texts: new Set(), length: 0 };
    if (worstFirst(raw.severity, known.severity) < 0) known.severity = raw.severity;
    const references = held?.id === id ? [] : (raw.references ?? []).slice(0, words.length > 0 ? MOST_REFERENCES : 0);
    for (const text of [...words, raw.evidence, raw.request, raw.response, references.join('\n')].map((each) =>
      fit(each),
    )) {
      if (!text || known.texts.has(text) || known.length > LIMITS.textCharacters) continue;
      known.texts.add(copyOf(text));
      known.length += text.length;
    }
    repeats.set(id, known);
  }

  function complete(text: string): string | undefined {
    const known = repeats.get(idOfLine(text));
    return known && JSON.stringify(withRepeats(JSON.parse(text) as Line, known));
  }

  function observation(raw: RawObservation): void {
    summary.observations += raw.isAside ? 0 : 1;
    summary.bySeverity[raw.severity] += raw.isAside ? 0 : 1;
    const { subject, host } = raw.target === undefined ? subjectOfHost(raw.host ?? '') : subjectOf(raw.target, '');
    // Port 0 stands for the host as a whole.
    const port = /^\d{1,5}$/.test(raw.port ?? '') && Number(raw.port) <= 65_535 ? Number(raw.port) || null : null;
    const protocol = port ? fit(raw.protocol?.normalize('NFKC').toLowerCase().replace(/\.$/, '') || 'tcp', 20) : '';
    const place = raw.place ?? (port ? `${port}/${protocol}` : '');
    const title = asTitle(raw.title?.slice(0, 2000) ?? '');
    const ruleId = (raw.ruleId !== raw.title && raw.ruleId) || title || 'unnamed';
    const id = idOf(projectId, subject, ruleId, place);

    if (held?.id === id) {
      // Nessus CSV repeats a result for each of its CVEs.
      held.details.references = detailsOf({
        ...raw,
        references: [...held.details.references, ...(raw.references ?? [])],
      }).references;
    }
    const words = [raw.title, raw.description, raw.remediation];
    const mark = crc32(words.join());
    if (written.has(id)) return noteRepeat(id, raw, written.get(id) === mark ? [] : words);
    written.set(id, mark);
    flush();
    const labels = {
      ruleId: fit(ruleId, KEY_CHARACTERS),
      title: fit(title || ruleId, 500),
      place: fit(place, 500),
      service: fit(port ? raw.service : '', 200),
    };
    held = { id, subject, host, port, protocol, ...labels, severity: raw.severity, details: detailsOf(raw) };
  }

  return {
    sink: {
      observation,
      host(spelled, { isUnfinished = false } = {}) {
        const subject = subjectOfHost(spelled);
        subject.isUnfinished ||= isUnfinished;
        if (subject.host) countedHosts.add(subject.host);
      },
      covered: (target) => void subjectOf(target, ''),
      ports: (protocol, ranges) =>
        void (ports = {
          ...ports,
          [protocol]: [
            ...(ports && Object.hasOwn(ports, protocol) ? (ports[protocol] ?? []) : []),
            ...rangesIn(ranges),
          ],
        }),
    },
    finish() {
      flush();
      const read = { summary: { ...summary, hosts: countedHosts.size }, subjects: [...subjects.values()], ports };
      return repeats.size > 0 ? { ...read, complete } : read;
    },
  };
}

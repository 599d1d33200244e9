import { DAY_MS } from '@contract/constants';
import type { Instant } from '@contract/dates';
import type { ScanFormat } from '@contract/lifecycles/scans';
import { textAt } from '../../platform/loose-json';
import { CSV_FORMATS, JSON_FORMATS, XML_FORMATS } from './formats';
import type { CsvFormat } from './formats/csv';
import type { JsonFormat } from './formats/json';
import type { XmlElement, XmlFormat } from './formats/xml';
import { readingsOf } from './written-times';

// Where each tool says when it ran.

const XML_ATTRIBUTES: Record<string, string> = {
  nmaprun: 'start',
  issues: 'exportTime',
  OWASPZAPReport: 'generated',
  'NexposeReport/scans/scan': 'startTime',
  'niktoscan/scandetails': 'starttime',
  'niktoscan/niktoscan/scandetails': 'starttime',
  'niktoscans/niktoscan/scandetails': 'starttime',
};

const ownText = ({ text }: XmlElement): string => text;
const tagOf = ({ children }: XmlElement, name: string): string | undefined =>
  children.find(({ attributes }) => attributes.name === name)?.text;

const XML_ELEMENTS: Record<string, (element: XmlElement) => string | undefined> = {
  'NessusClientData_v2/Report/ReportHost/HostProperties': (tags) =>
    tagOf(tags, 'HOST_START_TIMESTAMP') ?? tagOf(tags, 'HOST_START'),
  'SCAN/HEADER/KEY': ({ attributes, text }) => (attributes.value === 'DATE' ? text : undefined),
  'ASSET_DATA_REPORT/HOST_LIST/HOST/VULN_INFO_LIST/VULN_INFO/LAST_FOUND': ownText,
  'WAS_SCAN_REPORT/APPENDIX/SCAN_LIST/SCAN/START_DATE': ownText,
  'report/scan_start': ownText,
  'report/report/scan_start': ownText,
  'get_reports_response/report/scan_start': ownText,
  'get_reports_response/report/report/scan_start': ownText,
  // Acunetix puts the day first, which dots make plain.
  'ScanGroup/Scan/StartTime': ({ text }) => text.replaceAll('/', '.'),
  'HealthcheckData/GenerationDate': ownText,
};

/** A line of JSON Lines has it under `timestamp`. */
const JSON_PATHS: Partial<Record<ScanFormat, string[]>> = {
  'masscan-json': ['$.*.timestamp'],
  'nuclei-json': ['$.*.timestamp'],
  'zap-json': ['$.@generated'],
  'invicti-json': ['$.Target.Initiated'],
  'testssl-json': ['$.startTime'],
  'prowler-ocsf': ['$.*.time', '$.*.event_time'],
  'scoutsuite-js': ['$.last_run.time'],
  'mobsf-json': ['$.timestamp'],
  'trivy-json': ['$.CreatedAt'],
  sarif: ['$.runs.*.invocations.*.startTimeUtc', '$.runs.*.invocations.*.endTimeUtc'],
};

const CSV_HEADERS = ['Host Start', 'Last Observed', 'last_observed', 'Timestamp'];

/** A tool writes 1970 for a time that it lacks. */
const EARLIEST = Date.UTC(2000, 0);
const LONGEST_TIME = 60;

type Note = (written: string | undefined) => void;

function datingXml(format: XmlFormat, note: Note): XmlFormat {
  const [openings, records] = [{ ...format.openings }, { ...format.records }];
  const isOwn = ([path]: [string, unknown]): boolean => path.split('/')[0] === format.root;
  for (const [path, name] of Object.entries(XML_ATTRIBUTES).filter(isOwn))
    openings[path] = (element, sink) => {
      note(element.attributes[name]);
      format.openings?.[path]?.(element, sink);
    };
  for (const [path, timeIn] of Object.entries(XML_ELEMENTS).filter(isOwn))
    records[path] = (element) => note(timeIn(element));
  return { ...format, openings, records };
}

function datingJson(format: JsonFormat, note: Note): JsonFormat {
  const times = Object.fromEntries(
    (JSON_PATHS[format.format] ?? []).map((path) => [path, (value: unknown) => note(textAt(value))]),
  );
  return {
    ...format,
    read: (file, sink) =>
      format.read(
        {
          ...file,
          walk: (records) => file.walk({ ...times, ...records }),
          lines: (read) =>
            file.lines((record) => {
              note(textAt(record, 'timestamp'));
              read(record);
            }),
        },
        sink,
      ),
  };
}

const datingCsv = (format: CsvFormat, note: Note): CsvFormat => ({
  ...format,
  read(row, sink) {
    note(row(...CSV_HEADERS));
    format.read(row, sink);
  },
});

export interface Formats {
  xml: XmlFormat[];
  json: JsonFormat[];
  csv: CsvFormat[];
}

/** The formats for one upload. Afterwards `scannedAt` gives the last time that they met and that can be true. */
export function datingFormats(): { formats: Formats; scannedAt(): Instant | null } {
  // A local time may be up to a day ahead.
  const latest = Date.now() + DAY_MS;
  let last = EARLIEST;
  let lastWritten: string | undefined;
  const note: Note = (written) => {
    if (!written || written === lastWritten) return;
    lastWritten = written;
    last = Math.max(last, ...readingsOf(written.trim().slice(0, LONGEST_TIME)).filter((time) => time <= latest));
  };
  return {
    formats: {
      xml: XML_FORMATS.map((format) => datingXml(format, note)),
      json: JSON_FORMATS.map((format) => datingJson(format, note)),
      csv: CSV_FORMATS.map((format) => datingCsv(format, note)),
    },
    scannedAt: () => (last > EARLIEST ? new Date(last).toISOString() : null),
  };
}

import { acunetixXml, invictiJson } from './acunetix';
import { burpXml } from './burp-xml';
import { prowlerOcsf, scoutSuite } from './cloud';
import type { CsvFormat } from './csv';
import type { JsonFormat } from './json';
import { mobsfJson } from './mobsf-json';
import { nessusCsv } from './nessus-csv';
import { nessusXml } from './nessus-xml';
import { nexposeXml } from './nexpose-xml';
import { niktoJson, niktoXml } from './nikto';
import { masscanJson, nmapXml } from './nmap-xml';
import { nucleiJson, nucleiJsonLines } from './nuclei';
import { openvasCsv, openvasResponse, openvasXml } from './openvas';
import { pingCastleXml } from './pingcastle-xml';
import { qualysAssetReport, qualysScan, qualysWas } from './qualys';
import { sarif } from './sarif';
import { testsslJson } from './testssl-json';
import { trivyJson } from './trivy-json';
import type { XmlFormat } from './xml';
import { zapJson, zapXml } from './zap';

export const XML_FORMATS: XmlFormat[] = [
  nmapXml,
  nessusXml,
  burpXml,
  zapXml,
  openvasXml,
  openvasResponse,
  qualysAssetReport,
  qualysScan,
  qualysWas,
  nexposeXml,
  acunetixXml,
  ...niktoXml,
  pingCastleXml,
];
export const JSON_FORMATS: JsonFormat[] = [
  zapJson,
  nucleiJson,
  nucleiJsonLines,
  sarif,
  trivyJson,
  masscanJson,
  invictiJson,
  niktoJson,
  testsslJson,
  prowlerOcsf,
  scoutSuite,
  mobsfJson,
];
export const CSV_FORMATS: CsvFormat[] = [nessusCsv, openvasCsv];

import { burpXml } from './burp-xml';
import type { CsvFormat } from './csv';
import type { JsonFormat } from './json';
import { nessusCsv } from './nessus-csv';
import { nessusXml } from './nessus-xml';
import { nmapXml } from './nmap-xml';
import { nucleiJson, nucleiJsonLines } from './nuclei';
import { openvasCsv, openvasXml } from './openvas';
import { sarif } from './sarif';
import { trivyJson } from './trivy-json';
import type { XmlFormat } from './xml';
import { zapJson, zapXml } from './zap';

export const XML_FORMATS: XmlFormat[] = [nmapXml, nessusXml, burpXml, zapXml, openvasXml];
export const JSON_FORMATS: JsonFormat[] = [zapJson, nucleiJson, nucleiJsonLines, sarif, trivyJson];
export const CSV_FORMATS: CsvFormat[] = [nessusCsv, openvasCsv];

import { nessusXml } from './nessus-xml';
import { nmapXml } from './nmap-xml';
import type { XmlFormat } from './xml';

export const XML_FORMATS: XmlFormat[] = [nmapXml, nessusXml];

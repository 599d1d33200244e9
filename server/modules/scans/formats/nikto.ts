import { t } from '@contract/i18n';
import { readableScans } from '@contract/lifecycles/scans';
import { listAt, textAt } from '../../../platform/loose-json';
import { UnreadableFile } from '../../../platform/unreadable';
import { linksIn, type Sink } from './format';
import type { JsonFormat } from './json';
import { childrenOf, descendantsOf, textIn, type XmlElement, type XmlFormat } from './xml';

type Item = Record<'host' | 'port' | 'ruleId' | 'method' | 'path' | 'message' | 'references', string>;

/** Nikto rates nothing. */
function readItem({ host, port, ruleId, method, path, message, references }: Item, sink: Sink): void {
  const said = message.startsWith(`${path}: `) ? message.slice(path.length + 2) : message;
  sink.observation({
    ...{ host, ruleId, severity: 'info' },
    title: said.split(/(?<=\.) /, 1)[0] ?? '',
    place: `${method} ${port === '443' || !port ? '' : `:${port}`}${path}`.trim(),
    description: said,
    references: linksIn(`${references} ${said}`),
  });
}

function readDetails(details: XmlElement, sink: Sink): void {
  const { targethostname, targetip = '', targetport: port = '' } = details.attributes;
  const host = targethostname || targetip;
  sink.host(host);
  for (const item of childrenOf(details, 'item')) {
    const { id: ruleId = '', method = '' } = item.attributes;
    const [path, message, references] = [textIn(item, 'uri'), textIn(item, 'description'), textIn(item, 'references')];
    readItem({ host, port, ruleId, method, path, message, references }, sink);
  }
}

export const niktoXml: XmlFormat[] = ['niktoscan', 'niktoscans'].map((root) => ({
  format: 'nikto-xml',
  tool: 'nikto',
  root,
  records: { [root]: (whole, sink) => descendantsOf(whole, 'scandetails').forEach((each) => readDetails(each, sink)) },
}));

export const niktoJson: JsonFormat = {
  format: 'nikto-json',
  tool: 'nikto',
  keys: { object: ['vulnerabilities'], array: ['vulnerabilities'] },
  read(file, sink) {
    function readHost(record: unknown): void {
      // Other tools have a list of that name too.
      if (!textAt(record, 'host'))
        throw new UnreadableFile(t('This JSON file is no scan. Sallyport reads {scans}.', { scans: readableScans() }));
      const [host, port] = [textAt(record, 'host'), textAt(record, 'port')];
      sink.host(host);
      for (const item of listAt(record, 'vulnerabilities')) {
        const [ruleId, method, path] = [textAt(item, 'id'), textAt(item, 'method'), textAt(item, 'url')];
        readItem(
          { host, port, ruleId, method, path, message: textAt(item, 'msg'), references: textAt(item, 'references') },
          sink,
        );
      }
    }
    return file.walk({ [file.isList ? '$.*' : '$']: readHost });
  },
};

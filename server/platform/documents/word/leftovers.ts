import { strFromU8 } from 'fflate';
import { SaxesParser } from 'saxes';
import { t } from '@contract/i18n';
import { W } from './xml';

const TRACKED = /^(ins|del|moveFrom|moveTo|cell(Ins|Del|Merge)|\w+Change)$/;

/** The names of the elements of Word's own in one part. It builds no tree, since a report may be long. */
function elementsIn(name: string, bytes: Uint8Array): Set<string> {
  const names = new Set<string>();
  const parser = new SaxesParser({ xmlns: true });
  parser.on('opentag', ({ uri, local }) => (uri === W || uri.endsWith('/wordprocessingml/main')) && names.add(local));
  try {
    parser.write(strFromU8(bytes)).close();
  } catch {
    throw new Error(t('Its part {name} is damaged. Open the file in Word and save it again.', { name }));
  }
  return names;
}

/** What would reach a customer in a Word file without the firm meaning it to. */
export function leftoversIn(files: Map<string, Uint8Array>): string[] {
  const parts = [...files].filter(([name]) =>
    /^word\/(document|comments|header|footer|footnotes|endnotes)\d*\.xml$/.test(name),
  );
  const names = parts.flatMap(([name, bytes]) => [...elementsIn(name, bytes)]);
  return [
    /macroEnabled|vbaProject/i.test(strFromU8(files.get('[Content_Types].xml') ?? new Uint8Array())) &&
      t('It has macros. Save it as “Word Document (.docx)”.'),
    names.some((name) => ['comment', 'commentReference'].includes(name)) &&
      t('It has comments, which customers would read. Delete them under Review.'),
    names.some((name) => TRACKED.test(name)) &&
      t('It has tracked changes, which customers would read. Accept them under Review.'),
  ].filter((problem) => problem !== false);
}

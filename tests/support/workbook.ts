import { strToU8, zipSync } from 'fflate';

/** An XLSX file from the XML of its rows, and of its shared strings. Each further sheet is the same part again. */
export function workbookOf(rows: string, { strings = [] as string[], sheets = 1 } = {}) {
  const names = Array.from({ length: sheets }, (_, index) => `<sheet name="Sheet ${index + 1}" r:id="sheet"/>`);
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="r"><sheets>${names.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="sheet" Target="sheet.xml"/><Relationship Id="strings" Type="/sharedStrings" Target="strings.xml"/></Relationships>',
    'xl/strings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
    'xl/sheet.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

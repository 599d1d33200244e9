import { strToU8, zipSync } from 'fflate';

const W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';

let marks = 0;

/** A paragraph as Word saves one that was edited: each `|` starts a new run, after a spelling mark and a bookmark. */
export const splitParagraph = (text: string, look = '') =>
  `<w:p w:rsidR="00A100A1">${look && `<w:pPr>${look}</w:pPr>`}${text
    .split('|')
    .map(
      (piece, index) =>
        `<w:r w:rsidRPr="00B000B${index}"><w:rPr><w:lang w:val="de-DE"/></w:rPr><w:t xml:space="preserve">${piece}</w:t></w:r>`,
    )
    .reduce(
      (before, run) =>
        `${before}<w:proofErr w:type="spellStart"/><w:bookmarkStart w:id="${(marks += 1)}" w:name="_mark${marks}"/><w:bookmarkEnd w:id="${marks}"/>${run}`,
    )}</w:p>`;

/** A template from a German Word, whose style ids are not the English ones, on Letter paper with a list of its own. */
export function wordTemplate(body: string, header = splitParagraph('Letterhead for {|{cust|omer}}')) {
  const style = (id: string, name: string, letters: string) =>
    `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:rPr>${letters}</w:rPr></w:style>`;
  const relations = (list: string[][]) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list.map(([type, target], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  const overrides = Object.entries({
    document: 'document.main',
    styles: 'styles',
    header1: 'header',
    numbering: 'numbering',
  });
  const parts = {
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.map(([name, type]) => `<Override PartName="/word/${name}.xml" ContentType="${TYPE}.${type}+xml"/>`).join('')}</Types>`,
    '_rels/.rels': relations([['officeDocument', 'word/document.xml']]),
    'word/_rels/document.xml.rels': relations([
      ['header', 'header1.xml'],
      ['styles', 'styles.xml'],
      ['numbering', 'numbering.xml'],
    ]),
    'word/document.xml': `<w:document ${W} xmlns:r="${RELATIONS}"><w:body>${body}<w:sectPr><w:headerReference w:type="default" r:id="rId1"/><w:pgSz w:w="12240" w:h="15840"/><w:pgMar w:top="1440" w:right="2120" w:bottom="1440" w:left="2120" w:header="700" w:footer="700" w:gutter="0"/></w:sectPr></w:body></w:document>`,
    'word/header1.xml': `<w:hdr ${W}>${header}</w:hdr>`,
    'word/styles.xml': `<w:styles ${W}>${style('Standard', 'Normal', '')}${style('berschrift1', 'heading 1', '<w:color w:val="7A1FA2"/><w:sz w:val="44"/>')}</w:styles>`,
    'word/numbering.xml': `<w:numbering ${W}><w:abstractNum w:abstractNumId="0"/><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
  };
  const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(declaration + xml)])));
}

// WordprocessingML is written as text: building the `docx` library's object tree takes several times as long.

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const FORMATS = 'http://schemas.openxmlformats.org';
export const W = `${FORMATS}/wordprocessingml/2006/main`;
export const RELATIONS = `${FORMATS}/officeDocument/2006/relationships`;
export const DRAWING = `${FORMATS}/drawingml/2006`;
export const NAMESPACES = {
  w: W,
  r: RELATIONS,
  wp: `${DRAWING}/wordprocessingDrawing`,
  mc: `${FORMATS}/markup-compatibility/2006`,
  w15: 'http://schemas.microsoft.com/office/word/2012/wordml',
  v: 'urn:schemas-microsoft-com:vml',
  o: 'urn:schemas-microsoft-com:office:office',
};
const DECLARED = Object.entries(NAMESPACES).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`);

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
export const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (sign) => ESCAPES[sign] ?? sign);

export const hex = (color: string): string => color.slice(1);
export const twips = (points: number): number => Math.round(points * 20);
export const setting = (name: string, value: string | number): string => `<w:${name} w:val="${value}"/>`;
export const shading = (color: string): string => `<w:shd w:val="clear" w:color="auto" w:fill="${hex(color)}"/>`;
export const wordPart = (root: string, content: string): string =>
  `${DECLARATION}<w:${root} ${DECLARED.join(' ')}>${content}</w:${root}>`;

const TEXT = '<w:t xml:space="preserve">';

export function textRun(text: string, look = ''): string {
  const content = escapeXml(text)
    .replace(/\r\n|\n|\r/g, `</w:t><w:br/>${TEXT}`)
    .replaceAll('\t', `</w:t><w:tab/>${TEXT}`);
  return `<w:r>${look && `<w:rPr>${look}</w:rPr>`}${TEXT}${content}</w:t></w:r>`;
}

/** Word insists on the schema's order of the properties in `look`. */
export const paragraphXml = (content: string, look = ''): string =>
  `<w:p>${look && `<w:pPr>${look}</w:pPr>`}${content}</w:p>`;

const fieldMark = (type: string): string => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
export const fieldStart = (code: string): string =>
  `${fieldMark('begin')}<w:r><w:instrText xml:space="preserve"> ${code} </w:instrText></w:r>${fieldMark('separate')}`;
export const FIELD_END = fieldMark('end');
/** `shown` stands until the reader's program works the field out. */
export const field = (code: string, shown: string): string => fieldStart(code) + textRun(shown) + FIELD_END;

/** Runs whose content only Word 2013 and later read. */
export const forWordOnly = (runs: string): string =>
  runs
    .replaceAll('<w:r>', '<w:r><mc:AlternateContent><mc:Choice Requires="w15">')
    .replaceAll('</w:r>', '</mc:Choice><mc:Fallback/></mc:AlternateContent></w:r>');

export const bookmarked = (id: number, name: string, content: string): string =>
  `<w:bookmarkStart w:id="${id}" w:name="${name}"/>${content}<w:bookmarkEnd w:id="${id}"/>`;

export const KEEP_NEXT = '<w:keepNext/>';
export const CENTERED = setting('jc', 'center');

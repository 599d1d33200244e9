import type { PreparedImages } from '../images';
import { factTable, PAPER_SIZES, SIDE_MARGIN, textWidthOf, type Cover, type Layout } from '../layout';
import type { Prepared } from '../prepare';
import { Additions, relation } from './additions';
import { BodyWriter } from './body';
import {
  coreProperties,
  DRAFT_MARK,
  DRAFT_PARAGRAPH,
  imageType,
  override,
  PACKAGING,
  THIN,
  wordType,
  zipParts,
  type Parts,
} from './package';
import { borders, DEFAULTS, inked, MUTED, OWN_STYLE_IDS, sized, styleDefinitions } from './styles';
import { DECLARATION, field, paragraphXml, setting, shading, textRun, twips, wordPart } from './xml';

const TOP_MARGIN = 72;
const SETTINGS = `${setting('updateFields', 'true')}<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>`;

function sectionOf({ paper = 'a4' }: Layout, references: string, top: number): string {
  const { width, height } = PAPER_SIZES[paper];
  const [side, edge] = [twips(SIDE_MARGIN), Math.min(twips(top), 760)];
  return `<w:sectPr>${references}<w:pgSz w:w="${twips(width)}" w:h="${twips(height)}"/><w:pgMar w:top="${twips(top)}" w:right="${side}" w:bottom="${twips(TOP_MARGIN)}" w:left="${side}" w:header="${edge}" w:footer="760" w:gutter="0"/></w:sectPr>`;
}

function brandLines({ author }: Layout, images: PreparedImages, additions: Additions, ink: string): string {
  const logo = images.get('logo');
  const scale = logo ? Math.min(36 / logo.height, 240 / logo.width) : 0;
  const picture = logo && additions.picture(logo, { width: logo.width * scale, height: logo.height * scale }, author);
  return (picture ? paragraphXml(picture) : '') + paragraphXml(textRun(author, `<w:b/>${inked(ink)}${sized(14)}`));
}

function titleLines({ title, subtitle }: Layout, body: BodyWriter, look = ''): string {
  const size = title.length + subtitle.length > 120 ? sized(18) : '';
  return (
    paragraphXml(textRun(title, look + size), body.style('Title')) +
    paragraphXml(textRun(subtitle, look), body.style('Subtitle'))
  );
}

/** A table as wide as the page, which grows with a long title where a shape behind the text would not. */
function coverPage(layout: Layout, { band, label }: Cover, brand: (ink: string) => string, body: BodyWriter): string {
  const page = PAPER_SIZES[layout.paper ?? 'a4'];
  const [width, side, ink] = [twips(page.width), twips(SIDE_MARGIN), band ? '#FFFFFF' : layout.color];
  const row = (share: number, content: string): string =>
    `<w:tr><w:trPr><w:trHeight w:val="${twips(page.height * share)}"/></w:trPr><w:tc><w:tcPr><w:tcW w:w="${width}" w:type="dxa"/>${band ? shading(band) : ''}${setting('vAlign', 'bottom')}</w:tcPr>${content}</w:tc></w:tr>`;
  const titles =
    paragraphXml(textRun(label, inked(ink) + sized(12))) + titleLines(layout, body, band ? inked(ink) : '');
  const margins = ['left', 'right'].map((name) => `<w:${name} w:w="${side}" w:type="dxa"/>`).join('');
  const rule = band ? '' : `<w:pBdr>${borders(['top'], ink, { eighths: 16 })}</w:pBdr>`;
  const facts = layout.facts.map(([name, value]) =>
    paragraphXml(textRun(`${name}\t`, inked(MUTED)) + textRun(value), '<w:ind w:left="1700" w:hanging="1700"/>'),
  );
  return `<w:tbl><w:tblPr><w:tblW w:w="${width}" w:type="dxa"/>${setting('jc', 'center')}<w:tblLayout w:type="fixed"/><w:tblCellMar>${margins}</w:tblCellMar></w:tblPr><w:tblGrid><w:gridCol w:w="${width}"/></w:tblGrid>${row(0.17, brand(ink))}${row(0.36, titles)}${row(0.03, '<w:p/>')}</w:tbl>${paragraphXml('', `${rule}<w:spacing w:after="400"/>`)}${facts.join('')}`;
}

function ownParts({ layout, images }: Prepared, additions: Additions): Parts {
  const { cover, isDraft, header = ['', ''] } = layout;
  const width = textWidthOf(layout);
  const body = new BodyWriter(OWN_STYLE_IDS, width, images, additions, layout.blocks);
  const parts: Parts = new Map();
  const types = [override('word/document.xml', wordType('document.main'))];
  function add(kind: string, root: string, content: string, name = kind): string {
    parts.set(`word/${name}.xml`, wordPart(root, content));
    types.push(override(`word/${name}.xml`, wordType(kind)));
    return additions.relate(kind, `${name}.xml`);
  }
  const edge = (kind: 'header' | 'footer', content: string, name: string): string =>
    `<w:${kind}Reference w:type="default" r:id="${add(kind, kind === 'header' ? 'hdr' : 'ftr', content, name)}"/>`;

  const brand = (ink: string): string => brandLines(layout, images, additions, ink);
  const front = cover
    ? coverPage(layout, cover, brand, body) +
      paragraphXml('', THIN + sectionOf(layout, isDraft ? edge('header', DRAFT_PARAGRAPH, 'header2') : '', 0))
    : brand(layout.color) + titleLines(layout, body) + body.blocks([factTable(layout.facts)]);
  const pageNumber = textRun(`${layout.footer}\tPage `) + field('PAGE', '1') + textRun(' of ') + field('NUMPAGES', '1');
  const references =
    edge(
      'header',
      paragraphXml(textRun(header.join('\t')) + (isDraft ? DRAFT_MARK : ''), body.style('Header')),
      'header1',
    ) + edge('footer', paragraphXml(pageNumber, body.style('Footer')), 'footer1');
  const content = front + body.blocks(layout.blocks) + sectionOf(layout, references, TOP_MARGIN);

  const { kinds, lists } = additions.numbering();
  add('styles', 'styles', DEFAULTS + Object.values(styleDefinitions(layout.color, width, OWN_STYLE_IDS)).join(''));
  add('numbering', 'numbering', kinds + lists);
  add('settings', 'settings', SETTINGS);
  const relations = (list: string[]): string =>
    `${DECLARATION}<Relationships xmlns="${PACKAGING}/relationships">${list.join('')}</Relationships>`;
  const core = `<Relationship Id="rId2" Type="${PACKAGING}/relationships/metadata/core-properties" Target="docProps/core.xml"/>`;
  return new Map([
    [
      '[Content_Types].xml',
      `${DECLARATION}<Types xmlns="${PACKAGING}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${imageType('png')}${imageType('jpeg')}${types.join('')}${override('docProps/core.xml', 'application/vnd.openxmlformats-package.core-properties+xml')}</Types>`,
    ],
    ['_rels/.rels', relations([relation('rId1', 'officeDocument', 'word/document.xml'), core])],
    ['docProps/core.xml', coreProperties(layout)],
    ['word/document.xml', wordPart('document', `<w:body>${content}</w:body>`)],
    ['word/_rels/document.xml.rels', relations(additions.relations)],
    ...parts,
  ]);
}

export async function renderDocx(prepared: Prepared): Promise<Uint8Array> {
  const { template } = prepared.layout;
  if (template) return (await import('./fill')).fillTemplate(prepared, template);
  const additions = new Additions(0);
  return zipParts(ownParts(prepared, additions), additions.media);
}

import { pageWords } from '../captions';
import { topMarginUnder } from '../images';
import { factTable, PAPER_SIZES, SIDE_MARGIN, textWidthOf, type Layout } from '../layout';
import type { Prepared } from '../prepare';
import { Additions, relation, SEPARATOR_SETTING, SEPARATORS } from './additions';
import { BodyWriter } from './body';
import { area, brandLines, coverPage, titleLines } from './cover';
import { embedFonts } from './embedded-fonts';
import {
  coreProperties,
  draftMark,
  draftParagraph,
  imageType,
  override,
  PACKAGING,
  THIN,
  wordType,
  zipParts,
  type Parts,
} from './package';
import { defaultsOf, OWN_STYLE_IDS, styleDefinitions } from './styles';
import { DECLARATION, field, paragraphXml, setting, textRun, twips, wordPart } from './xml';

const BOTTOM_MARGIN = 72;
/** The header has relations of its own, whose numbers stay clear of the body's. */
const HEADER_FLOOR = 900_000_000;
const COMPATIBILITY =
  '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>';
const FONT_TYPE =
  '<Default Extension="odttf" ContentType="application/vnd.openxmlformats-officedocument.obfuscatedFont"/>';

const relations = (list: string[]): string =>
  `${DECLARATION}<Relationships xmlns="${PACKAGING}/relationships">${list.join('')}</Relationships>`;

function sectionOf({ paper = 'a4' }: Layout, references: string, top: number): string {
  const { width, height } = PAPER_SIZES[paper];
  const [side, edge] = [twips(SIDE_MARGIN), Math.min(twips(top), 760)];
  return `<w:sectPr>${references}<w:pgSz w:w="${twips(width)}" w:h="${twips(height)}"/><w:pgMar w:top="${twips(top)}" w:right="${side}" w:bottom="${twips(BOTTOM_MARGIN)}" w:left="${side}" w:header="${edge}" w:footer="760" w:gutter="0"/></w:sectPr>`;
}

function ownParts({ layout, images }: Prepared, additions: Additions, ofHeader: Additions): Parts {
  const { cover, isDraft, header = ['', ''], color } = layout;
  const width = textWidthOf(layout);
  const page = PAPER_SIZES[layout.paper ?? 'a4'];
  const letterhead = images.get('letterhead');
  const pen = { ids: OWN_STYLE_IDS, additions, theme: layout };
  const body = new BodyWriter(pen, images, layout.blocks);
  const parts: Parts = new Map();
  const types = [override('word/document.xml', wordType('document.main'))];
  function add(kind: string, root: string, content: string, name = kind): string {
    parts.set(`word/${name}.xml`, wordPart(root, content));
    types.push(override(`word/${name}.xml`, wordType(kind)));
    return additions.relate(kind, `${name}.xml`);
  }
  const edge = (kind: 'header' | 'footer', content: string, name: string): string =>
    `<w:${kind}Reference w:type="default" r:id="${add(kind, kind === 'header' ? 'hdr' : 'ftr', content, name)}"/>`;

  const front = cover
    ? coverPage(pen, layout, cover, images) +
      paragraphXml('', THIN + sectionOf(layout, isDraft ? edge('header', draftParagraph(), 'header2') : '', 0))
    : (letterhead ? '' : brandLines(pen, layout, images, color)) +
      titleLines(pen, layout) +
      body.write([factTable(layout.facts)], width);
  const head = letterhead
    ? ofHeader.backdrop(letterhead, { width: page.width, height: (page.width * letterhead.height) / letterhead.width })
    : textRun(header.join('\t')) + (layout.style === 'bold' ? area(color, 0, page.width, 10) : '');
  const [before = '', between = '', after = ''] = pageWords();
  const pageNumber =
    textRun(`${layout.footer}\t${letterhead ? `${header[1]}    ` : ''}${before}`) +
    field('PAGE', '1') +
    textRun(between) +
    field('NUMPAGES', '1') +
    (after && textRun(after));
  const references =
    edge(
      'header',
      paragraphXml(head + (isDraft ? draftMark() : ''), letterhead ? '' : body.style('Header')),
      'header1',
    ) + edge('footer', paragraphXml(pageNumber, body.style('Footer')), 'footer1');
  const content =
    front + body.write(layout.blocks, width) + sectionOf(layout, references, topMarginUnder(letterhead, page.width));

  const { kinds, lists } = additions.numbering();
  add('styles', 'styles', defaultsOf(layout) + Object.values(styleDefinitions(layout, width, OWN_STYLE_IDS)).join(''));
  add('numbering', 'numbering', kinds + lists);
  add('footnotes', 'footnotes', SEPARATORS + additions.footnotes.join(''));
  const fonts = embedFonts(layout.fonts?.files ?? []);
  const hasFonts = fonts.parts.size > 0;
  add(
    'settings',
    'settings',
    (hasFonts ? '<w:embedTrueTypeFonts/>' : '') + setting('updateFields', 'true') + SEPARATOR_SETTING + COMPATIBILITY,
  );
  if (hasFonts) {
    add('fontTable', 'fonts', fonts.table);
    parts.set('word/_rels/fontTable.xml.rels', relations(fonts.relations));
  }
  if (letterhead) parts.set('word/_rels/header1.xml.rels', relations(ofHeader.relations));

  const core = `<Relationship Id="rId2" Type="${PACKAGING}/relationships/metadata/core-properties" Target="docProps/core.xml"/>`;
  return new Map([
    [
      '[Content_Types].xml',
      `${DECLARATION}<Types xmlns="${PACKAGING}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${imageType('png')}${imageType('jpeg')}${FONT_TYPE}${types.join('')}${override('docProps/core.xml', 'application/vnd.openxmlformats-package.core-properties+xml')}</Types>`,
    ],
    ['_rels/.rels', relations([relation('rId1', 'officeDocument', 'word/document.xml'), core])],
    ['docProps/core.xml', coreProperties(layout)],
    ['word/document.xml', wordPart('document', `<w:body>${content}</w:body>`)],
    ['word/_rels/document.xml.rels', relations(additions.relations)],
    ...parts,
    ...fonts.parts,
  ]);
}

export async function renderDocx(prepared: Prepared): Promise<Iterable<Uint8Array>> {
  const { template } = prepared.layout;
  if (template) return (await import('./fill')).fillTemplate(prepared, template);
  const [additions, ofHeader] = [new Additions(0), new Additions(HEADER_FLOOR)];
  const parts = ownParts(prepared, additions, ofHeader);
  return zipParts(parts, new Map([...additions.media, ...ofHeader.media]));
}

import type { PreparedImages } from '../images';
import { PAPER_SIZES, SIDE_MARGIN, type Cover, type Layout } from '../layout';
import { THIN } from './package';
import { styled, type Pen } from './runs';
import { borders, INK, inked, MUTED, sized } from './styles';
import { CENTERED, paragraphXml, setting, shading, textRun, twips } from './xml';

const WHITE = '#FFFFFF';

export function brandLines(pen: Pen, { author }: Layout, images: PreparedImages, ink: string, look = ''): string {
  const logo = images.get('logo');
  const scale = logo ? Math.min(36 / logo.height, 240 / logo.width) : 0;
  const picture =
    logo && pen.additions.picture(logo, { width: logo.width * scale, height: logo.height * scale }, author);
  return (
    (picture ? paragraphXml(picture, look) : '') +
    paragraphXml(textRun(author, `<w:b/>${inked(ink)}${sized(14)}`), look)
  );
}

export function titleLines(pen: Pen, { title, subtitle }: Layout, letters = '', look = ''): string {
  const size = title.length + subtitle.length > 120 ? sized(18) : '';
  return (
    paragraphXml(textRun(title, letters + size), styled(pen, 'Title') + look) +
    paragraphXml(textRun(subtitle, letters), styled(pen, 'Subtitle') + look)
  );
}

/** A colored area behind the text. It is in points from the page's corner. */
export const area = (color: string, top: number, width: number, height: number): string =>
  `<w:r><w:pict><v:rect style="position:absolute;margin-left:0;margin-top:${top}pt;width:${width}pt;height:${height}pt;z-index:-2;mso-position-horizontal-relative:page;mso-position-vertical-relative:page" fillcolor="${color}" stroked="f"/></w:pict></w:r>`;

/** The words are in a table, which grows with a long title where a text box would not. */
export function coverPage(pen: Pen, layout: Layout, { band, label }: Cover, images: PreparedImages): string {
  const { color, style } = layout;
  const page = PAPER_SIZES[layout.paper ?? 'a4'];
  const artwork = images.get('cover');
  const side = artwork ? 28 : SIDE_MARGIN + (style === 'formal' ? 20 : 0);
  const width = twips(
    artwork || style === 'formal' ? page.width - 2 * (artwork ? SIDE_MARGIN - side : side) : page.width,
  );
  const row = (share: number, content = '<w:p/>', look = '', standing = 'bottom'): string =>
    `<w:tr><w:trPr><w:trHeight w:val="${twips(page.height * share)}"/></w:trPr><w:tc><w:tcPr><w:tcW w:w="${width}" w:type="dxa"/>${look}${setting('vAlign', standing)}</w:tcPr>${content}</w:tc></w:tr>`;
  const margins = ['left', 'right']
    .map((name) => `<w:${name} w:w="${style === 'formal' && !artwork ? 0 : twips(side)}" w:type="dxa"/>`)
    .join('');
  const sheet = (behind: string, ...rows: string[]): string =>
    `${behind && paragraphXml(behind, THIN)}<w:tbl><w:tblPr><w:tblW w:w="${width}" w:type="dxa"/>${CENTERED}<w:tblLayout w:type="fixed"/><w:tblCellMar>${margins}</w:tblCellMar></w:tblPr><w:tblGrid><w:gridCol w:w="${width}"/></w:tblGrid>${rows.join('')}</w:tbl>`;
  const brand = (ink: string, look = ''): string => brandLines(pen, layout, images, ink, look);
  const titles = (ink: string, look = ''): string =>
    paragraphXml(textRun(label, inked(ink) + sized(12)), look) + titleLines(pen, layout, inked(ink), look);
  const facts = (labelInk = MUTED, ink = INK): string =>
    layout.facts
      .map(([name, value]) =>
        paragraphXml(
          textRun(`${name}\t`, inked(labelInk)) + textRun(value, inked(ink)),
          '<w:ind w:left="1800" w:hanging="1800"/>',
        ),
      )
      .join('');

  if (artwork) {
    const size = { width: page.width, height: page.height * (artwork.height > artwork.width ? 1 : 0.44) };
    const paper = shading(WHITE);
    return sheet(
      pen.additions.backdrop(artwork, size),
      row(0.46),
      row(0.07, brand(color), paper),
      row(0.18, titles(INK), paper),
      row(0.15, facts(), paper, 'center'),
    );
  }
  if (style === 'formal') {
    const rules = `<w:tcBorders>${borders(['top', 'bottom'], color, { eighths: 6 })}</w:tcBorders>`;
    const lines = layout.facts.map(([name, value]) =>
      paragraphXml(textRun(`${name}  `, `<w:i/>${inked(MUTED)}`) + textRun(value), CENTERED),
    );
    const strips = band ? area(band, 0, page.width, 20) + area(band, page.height - 20, page.width, 20) : '';
    return sheet(
      strips,
      row(0.16, brand(color, CENTERED)),
      row(0.17),
      row(0.21, titles(INK, CENTERED), rules, 'center'),
      row(0.32, lines.join('')),
    );
  }
  if (style === 'bold') {
    const ink = band ? WHITE : INK;
    return sheet(
      area(band ?? color, 0, band ? page.width : 28, page.height),
      row(0.13, brand(ink)),
      row(0.55, titles(ink), '', 'center'),
      row(0.2, facts(band ? WHITE : MUTED, ink)),
    );
  }
  const [ink, fill] = band ? [WHITE, shading(band)] : [color, ''];
  const rule = band ? '' : `<w:pBdr>${borders(['top'], ink, { eighths: 16 })}</w:pBdr>`;
  return (
    sheet('', row(0.17, brand(ink), fill), row(0.36, titles(ink), fill), row(0.03, undefined, fill)) +
    paragraphXml('', `${rule}<w:spacing w:after="400"/>`) +
    facts()
  );
}

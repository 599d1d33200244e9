import {
  AlignmentType,
  BorderStyle,
  Document,
  ExternalHyperlink,
  Footer,
  Header,
  HeadingLevel,
  ImageRun,
  LevelFormat,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
  type ILevelsOptions,
  type IParagraphOptions,
  type IStylesOptions,
  type ParagraphChild,
} from 'docx';
import { missingImageText, sizeOnPage, type PreparedImage } from './images';
import { factTable, type Block, type Layout, type Run } from './layout';

const HEADINGS = [HeadingLevel.HEADING_1, HeadingLevel.HEADING_2, HeadingLevel.HEADING_3, HeadingLevel.HEADING_4];
const MONOSPACE = 'Consolas';
const TEXT_WIDTH_TWIPS = 9026;
const PIXELS_PER_POINT = 4 / 3;
const HAIRLINE = { style: BorderStyle.SINGLE, size: 4, color: 'D5D9E0' };
const NO_LINE = { style: BorderStyle.NONE };

const hex = (color: string): string => color.slice(1);

function stylesIn(color: string): IStylesOptions {
  const heading = (size: number, ink: string) => ({
    run: { size, bold: true, color: ink },
    paragraph: { keepNext: true, spacing: { before: 300, after: 120 } },
  });
  return {
    default: {
      document: { run: { font: 'Calibri', size: 21 }, paragraph: { spacing: { after: 120 } } },
      title: { run: { size: 56, bold: true, color }, paragraph: { spacing: { before: 600, after: 200 } } },
      heading1: heading(36, color),
      heading2: heading(28, '1A1F29'),
      heading3: heading(22, color),
      heading4: heading(21, '1A1F29'),
    },
    paragraphStyles: [
      { id: 'Subtitle', name: 'Subtitle', run: { size: 32 }, paragraph: { spacing: { after: 600 } } },
      { id: 'Code', name: 'Code', run: { font: MONOSPACE, size: 17 }, paragraph: { shading: { fill: 'F5F6F8' } } },
      {
        id: 'Caption',
        name: 'caption',
        run: { size: 18, color: '58616F' },
        paragraph: { alignment: AlignmentType.CENTER },
      },
      { id: 'Quote', name: 'Quote', run: { italics: true }, paragraph: { indent: { left: 360 } } },
      { id: 'Cell', name: 'Table text', run: { size: 19 }, paragraph: { spacing: { before: 60, after: 60 } } },
    ],
  };
}

function inline({ text, bold, italic, strike, code, link, badge }: Run): ParagraphChild[] {
  const look = {
    ...{ bold, strike, italics: italic, font: code ? MONOSPACE : undefined, style: link && 'Hyperlink' },
    ...(badge && { bold: true, color: hex(badge.ink), shading: { fill: hex(badge.tint) } }),
  };
  const lines = text
    .split(/\r\n|\n|\r/)
    .map((line, index) => new TextRun({ ...look, text: line, break: index > 0 ? 1 : 0 }));
  return link ? [new ExternalHyperlink({ link, children: lines })] : lines;
}

function table({ header, rows, widths, rightAligned = [] }: Block & { type: 'table' }): Table {
  const total = widths.reduce((sum, share) => sum + share);
  const columnWidths = widths.map((share) => Math.floor((TEXT_WIDTH_TWIPS * share) / total));
  const row = (cells: Run[][], isHeader: boolean): TableRow =>
    new TableRow({
      tableHeader: isHeader || undefined,
      children: cells.map((runs, column) => {
        const children = runs.flatMap((run) => inline(isHeader ? { ...run, bold: true } : run));
        const alignment = rightAligned.includes(column) ? AlignmentType.RIGHT : undefined;
        return new TableCell({
          shading: isHeader ? { fill: 'F5F6F8' } : undefined,
          children: [new Paragraph({ style: 'Cell', alignment, children })],
        });
      }),
    });
  return new Table({
    columnWidths,
    width: { size: TEXT_WIDTH_TWIPS, type: WidthType.DXA },
    margins: { left: 100, right: 100 },
    borders: {
      top: HAIRLINE,
      bottom: HAIRLINE,
      insideHorizontal: HAIRLINE,
      left: NO_LINE,
      right: NO_LINE,
      insideVertical: NO_LINE,
    },
    rows: [...(header ? [row(header, true)] : []), ...rows.map((cells) => row(cells, false))],
  });
}

function listLevels(start: number | null): ILevelsOptions[] {
  return Array.from({ length: 9 }, (_, level) => ({
    level,
    ...(start === null
      ? { format: LevelFormat.BULLET, text: '•' }
      : { format: LevelFormat.DECIMAL, text: `%${level + 1}.`, start }),
    style: { paragraph: { indent: { left: 420 * (level + 1), hanging: 300 } } },
  }));
}

function logoParagraphs(logo: PreparedImage | undefined, name: string): Paragraph[] {
  if (!logo) return [];
  const scale = Math.min(48 / logo.height, 400 / logo.width);
  const transformation = { width: logo.width * scale, height: logo.height * scale };
  return [
    new Paragraph({ children: [new ImageRun({ type: 'png', data: logo.png, transformation, altText: { name } })] }),
  ];
}

export function renderDocx(layout: Layout, images: Map<string, PreparedImage>): Promise<Uint8Array> {
  // A numbering of its own for each list is what makes it restart.
  const numberings: { reference: string; levels: ILevelsOptions[] }[] = [];

  function draw(block: Block, look: IParagraphOptions = {}, level = 0): (Paragraph | Table)[] {
    switch (block.type) {
      case 'heading':
        return [
          new Paragraph({ heading: HEADINGS[block.level - 1], pageBreakBefore: block.startsPage, text: block.text }),
        ];
      case 'paragraph':
        return [new Paragraph({ ...look, children: block.runs.flatMap(inline) })];
      case 'code':
      case 'markdown':
        return [new Paragraph({ ...look, style: 'Code', children: inline({ text: block.text }) })];
      case 'quote':
        return block.blocks.flatMap((inner) => draw(inner, { style: 'Quote' }, level));
      case 'table':
        return [table(block), new Paragraph({ spacing: { after: 0 } })];
      case 'list': {
        const reference = `list-${numberings.length}`;
        numberings.push({ reference, levels: listLevels(block.start) });
        const [marked, indented] = [{ numbering: { reference, level } }, { indent: { left: 420 * (level + 1) } }];
        return block.items.flatMap((item) =>
          item.flatMap((inner, index) => draw(inner, index === 0 ? marked : indented, level + 1)),
        );
      }
      case 'image': {
        const image = images.get(block.image);
        if (!image) return [new Paragraph(missingImageText(block.caption))];
        const { width, height } = sizeOnPage(image);
        const transformation = { width: width * PIXELS_PER_POINT, height: height * PIXELS_PER_POINT };
        const picture = new ImageRun({
          type: 'png',
          data: image.png,
          transformation,
          altText: { name: 'Screenshot', description: block.caption },
        });
        return [
          new Paragraph({ alignment: AlignmentType.CENTER, keepNext: true, children: [picture] }),
          new Paragraph({ style: 'Caption', text: block.caption }),
        ];
      }
    }
  }

  const small = { size: 16, color: '58616F' };
  const headers = {
    default: new Header({
      children: [
        new Paragraph({
          children: [new TextRun({ ...small, text: `${layout.author}${layout.isDraft ? ' · DRAFT' : ''}` })],
        }),
      ],
    }),
  };
  const pageNumber = new TextRun({
    ...small,
    children: [`${layout.footer} · Page `, PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES],
  });
  const footers = { default: new Footer({ children: [new Paragraph({ children: [pageNumber] })] }) };
  const front = [
    ...logoParagraphs(images.get('logo'), layout.author),
    new Paragraph({ heading: HeadingLevel.TITLE, text: layout.title }),
    new Paragraph({ style: 'Subtitle', text: layout.subtitle }),
    ...draw(factTable(layout.facts)),
  ];
  const body = layout.blocks.flatMap((block) => draw(block));
  return Packer.toBuffer(
    new Document({
      title: layout.title,
      creator: layout.author,
      lastModifiedBy: layout.author,
      styles: stylesIn(hex(layout.color)),
      numbering: { config: numberings },
      sections: (layout.hasCover ? [front, body] : [[...front, ...body]]).map((children) => ({
        headers,
        footers,
        children,
      })),
    }),
  );
}

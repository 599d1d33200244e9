import type { PreparedImage } from '../images';
import { DRAWING, escapeXml, RELATIONS, setting } from './xml';

const EMU_PER_POINT = 12_700;
const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const BULLETS = ['•', '–', '◦'];
/** In twips. */
export const LIST_INDENT = 400;

export const relation = (id: string, type: string, target: string, more = ''): string =>
  `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${escapeXml(target)}"${more}/>`;

interface Size {
  width: number;
  height: number;
}

/** What a body needs from the rest of its file: relations, image files and numberings. */
export class Additions {
  readonly relations: string[] = [];
  readonly footnotes: string[] = [];
  /** Paths on disk, by their name in the file. */
  readonly media = new Map<string, string>();
  private readonly pictures = new Map<PreparedImage, string>();
  private readonly lists: string[] = [];
  private last: number;

  /** Every number given out is above `floor`, so that none meets one of a template's own. */
  constructor(private readonly floor: number) {
    this.last = floor + 3;
  }

  number(): number {
    return (this.last += 1);
  }

  relate(type: string, target: string, more = ''): string {
    const id = `rSp${this.number()}`;
    this.relations.push(relation(id, type, target, more));
    return id;
  }

  link(address: string): string {
    return this.relate('hyperlink', address, ' TargetMode="External"');
  }

  footnote(paragraphs: string): number {
    const id = this.number();
    this.footnotes.push(`<w:footnote w:id="${id}">${paragraphs}</w:footnote>`);
    return id;
  }

  /** A picture behind the text, at the page's top left, cropped to fill this size. */
  backdrop(image: PreparedImage, size: Size): string {
    const scale = Math.max(size.width / image.width, size.height / image.height);
    const [across, down] = (['width', 'height'] as const).map((side) =>
      Math.round(50_000 * (1 - size[side] / (image[side] * scale))),
    );
    const corner = (axis: string): string =>
      `<wp:position${axis} relativeFrom="page"><wp:posOffset>0</wp:posOffset></wp:position${axis}>`;
    return this.picture(image, size, '')
      .replace(
        /<wp:inline [^>]*>/,
        `<wp:anchor distT="0" distB="0" distL="0" distR="0" simplePos="0" relativeHeight="1" behindDoc="1" locked="0" layoutInCell="0" allowOverlap="1"><wp:simplePos x="0" y="0"/>${corner('H')}${corner('V')}`,
      )
      .replace('<wp:docPr', '<wp:wrapNone/><wp:docPr')
      .replace('<a:stretch>', `<a:srcRect l="${across}" t="${down}" r="${across}" b="${down}"/><a:stretch>`)
      .replace('</wp:inline>', '</wp:anchor>');
  }

  picture(image: PreparedImage, size: Size, description: string): string {
    const id = this.number();
    if (!this.pictures.has(image)) {
      const name = `media/figure${id}.${image.type}`;
      this.media.set(`word/${name}`, image.path);
      this.pictures.set(image, this.relate('image', name));
    }
    const extent = `cx="${Math.ceil(size.width * EMU_PER_POINT)}" cy="${Math.ceil(size.height * EMU_PER_POINT)}"`;
    const names = `id="${id}" name="Picture ${id}" descr="${escapeXml(description)}"`;
    return `<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent ${extent}/><wp:docPr ${names}/><a:graphic xmlns:a="${DRAWING}/main"><a:graphicData uri="${DRAWING}/picture"><pic:pic xmlns:pic="${DRAWING}/picture"><pic:nvPicPr><pic:cNvPr ${names}/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="${this.pictures.get(image)}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${extent}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;
  }

  /** A list's numbering id. One of its own for each numbered list is what makes it restart. */
  list(start: number | null, level: number): number {
    if (start === null) return this.floor + 1;
    const id = this.number();
    this.lists.push(
      `<w:num w:numId="${id}">${setting('abstractNumId', this.floor + 2)}<w:lvlOverride w:ilvl="${level}">${setting('startOverride', start)}</w:lvlOverride></w:num>`,
    );
    return id;
  }

  /** The numbering id of numbered headings. */
  get headings(): number {
    return this.floor + 3;
  }

  /** In a numbering part, every kind must come before the first list. */
  numbering(): { kinds: string; lists: string } {
    const kind = (id: number, format: string, text: (level: number) => string): string =>
      `<w:abstractNum w:abstractNumId="${id}">${setting('multiLevelType', 'multilevel')}${LEVELS.map(
        (level) =>
          `<w:lvl w:ilvl="${level}">${setting('start', 1)}${setting('numFmt', format)}${setting('lvlText', text(level))}${setting('lvlJc', 'left')}<w:pPr><w:ind w:left="${LIST_INDENT * (level + 1)}" w:hanging="340"/></w:pPr></w:lvl>`,
      ).join('')}</w:abstractNum>`;
    const headingLevel = (text: string, level: number): string =>
      `<w:lvl w:ilvl="${level}">${setting('start', 1)}${setting('numFmt', 'decimal')}${setting('suff', 'space')}${setting('lvlText', `${text}\u00a0`)}${setting('lvlJc', 'left')}<w:pPr><w:ind w:left="0" w:firstLine="0"/></w:pPr></w:lvl>`;
    const headings = `<w:abstractNum w:abstractNumId="${this.headings}">${setting('multiLevelType', 'multilevel')}${['%1', '%1.%2'].map(headingLevel).join('')}</w:abstractNum>`;
    const own = (id: number): string => `<w:num w:numId="${id}">${setting('abstractNumId', id)}</w:num>`;
    const [bullets, numbers] = [this.floor + 1, this.floor + 2];
    return {
      kinds:
        kind(bullets, 'bullet', (level) => BULLETS[level % BULLETS.length] ?? '') +
        kind(numbers, 'decimal', (level) => `%${level + 1}.`) +
        headings,
      lists: own(bullets) + own(this.headings) + this.lists.join(''),
    };
  }
}

/** What a file's footnotes begin with: the lines that set them off. */
export const SEPARATORS = ['separator', 'continuationSeparator']
  .map((type, id) => `<w:footnote w:type="${type}" w:id="${id}"><w:p><w:r><w:${type}/></w:r></w:p></w:footnote>`)
  .join('');
export const SEPARATOR_SETTING = '<w:footnotePr><w:footnote w:id="0"/><w:footnote w:id="1"/></w:footnotePr>';

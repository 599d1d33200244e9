import type { PreparedImage } from '../images';
import { DRAWING, escapeXml, RELATIONS, setting } from './xml';

const EMU_PER_POINT = 12_700;
const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const BULLETS = ['•', '–', '◦'];
/** In twips. */
export const LIST_INDENT = 400;

export const relation = (id: string, type: string, target: string, more = ''): string =>
  `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${escapeXml(target)}"${more}/>`;

/** What a body needs from the rest of its file: relations, image files and numberings. */
export class Additions {
  readonly relations: string[] = [];
  /** Paths on disk, by their name in the file. */
  readonly media = new Map<string, string>();
  private readonly pictures = new Map<PreparedImage, string>();
  private readonly lists: string[] = [];
  private last: number;

  /** Every number given out is above `floor`, so that none meets one of a template's own. */
  constructor(private readonly floor: number) {
    this.last = floor + 2;
  }

  number(): number {
    return (this.last += 1);
  }

  relate(type: string, target: string, more = ''): string {
    const id = `rSp${this.number()}`;
    this.relations.push(relation(id, type, target, more));
    return id;
  }

  link(url: string): string {
    // Word refuses the whole file over one address that is not a valid URI.
    const target = url.replace(/%(?![0-9a-f]{2})|[^\w\-.~:/?#@!$&'()*+,;=%]/giu, encodeURIComponent);
    return this.relate('hyperlink', target, ' TargetMode="External"');
  }

  picture(image: PreparedImage, size: { width: number; height: number }, description: string): string {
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

  /** In a numbering part, every kind must come before the first list. */
  numbering(): { kinds: string; lists: string } {
    const kind = (id: number, format: string, text: (level: number) => string): string =>
      `<w:abstractNum w:abstractNumId="${id}">${setting('multiLevelType', 'multilevel')}${LEVELS.map(
        (level) =>
          `<w:lvl w:ilvl="${level}">${setting('start', 1)}${setting('numFmt', format)}${setting('lvlText', text(level))}${setting('lvlJc', 'left')}<w:pPr><w:ind w:left="${LIST_INDENT * (level + 1)}" w:hanging="340"/></w:pPr></w:lvl>`,
      ).join('')}</w:abstractNum>`;
    const [bullets, numbers] = [this.floor + 1, this.floor + 2];
    return {
      kinds:
        kind(bullets, 'bullet', (level) => BULLETS[level % BULLETS.length] ?? '') +
        kind(numbers, 'decimal', (level) => `%${level + 1}.`),
      lists: `<w:num w:numId="${bullets}">${setting('abstractNumId', bullets)}</w:num>${this.lists.join('')}`,
    };
  }
}

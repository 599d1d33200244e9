import { readFileSync } from 'node:fs';
import { crc32, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { t } from '@contract/i18n';
import type { Layout } from '../layout';
import { DECLARATION, escapeXml, paragraphXml } from './xml';

/** A Word file's parts by name. */
export type Parts = Map<string, string | Uint8Array>;

export const PACKAGING = 'http://schemas.openxmlformats.org/package/2006';
export const wordType = (kind: string): string =>
  `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`;
export const override = (name: string, type: string): string => `<Override PartName="/${name}" ContentType="${type}"/>`;
export const imageType = (extension: string): string =>
  `<Default Extension="${extension}" ContentType="image/${extension}"/>`;

export function coreProperties({ title, subtitle, author }: Layout): string {
  const name = escapeXml(author);
  return `${DECLARATION}<cp:coreProperties xmlns:cp="${PACKAGING}/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>${escapeXml(`${title}, ${subtitle}`)}</dc:title><dc:creator>${name}</dc:creator><cp:lastModifiedBy>${name}</cp:lastModifiedBy></cp:coreProperties>`;
}

/** For a header. It is the shape that Word's own watermark command makes, so that command also removes it. */
export const draftMark = (): string =>
  `<w:r><w:pict><v:shapetype id="_x0000_t136" coordsize="21600,21600" o:spt="136" adj="10800" path="m@7,l@8,m@5,21600l@6,21600e"><v:formulas>${[
    ...['sum #0 0 10800', 'prod #0 2 1', 'sum 21600 0 @1', 'sum 0 0 @2', 'sum 21600 0 @3'],
    ...['if @0 @3 0', 'if @0 21600 @1', 'if @0 0 @2', 'if @0 @4 21600'],
  ]
    .map((formula) => `<v:f eqn="${formula}"/>`)
    .join(
      '',
    )}</v:formulas><v:path textpathok="t"/><v:textpath on="t" fitshape="t"/></v:shapetype><v:shape id="PowerPlusWaterMarkObject1" type="#_x0000_t136" style="position:absolute;margin-left:0;margin-top:0;width:400pt;height:120pt;rotation:320;z-index:-1;mso-position-horizontal:center;mso-position-horizontal-relative:margin;mso-position-vertical:center;mso-position-vertical-relative:margin" o:allowincell="f" fillcolor="#D5D9E0" stroked="f"><v:fill opacity=".5"/><v:textpath style="font-family:&quot;Calibri&quot;;font-size:1pt" string="${t('DRAFT')}"/></v:shape></w:pict></w:r>`;

export const THIN = '<w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/>';
export const draftParagraph = (): string => paragraphXml(draftMark(), THIN);

/** Images too, at level 0: some readers refuse a stored entry whose size follows it. */
const DEFLATED = 8;

/** The file in pieces, so that one image at a time is in memory. Images are compressed already. */
export function* zipParts(parts: Parts, media: Map<string, string>): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  function add(filename: string, bytes: Buffer<ArrayBuffer>, level: number): Uint8Array {
    const entry: ZipInputFile = { filename, compression: DEFLATED, size: bytes.length, crc: crc32(bytes) };
    zip.add(entry);
    entry.ondata?.(null, deflateRawSync(bytes, { level }), true);
    return Buffer.concat(pieces.splice(0));
  }
  for (const [name, content] of parts) yield add(name, Buffer.from(content), 3);
  for (const [name, path] of media) yield add(name, readFileSync(path), 0);
  zip.end();
  yield* pieces;
}

import { pixelsOf, type PreparedImage } from './images';

// Typst holds every raster image decoded, 3 MB for a screenshot, but passes a PDF's content through untouched. Even so
// it keeps several copies of that. So each image goes in as a PDF whose pixels are a stand-in, and gets its own afterwards.

const STAND_IN = /^([^]*\/Length )\d+([^]*\sstream\n)pixels of ([\w-]+)(\nendstream\s+endobj\s*)$/;
/** A stand-in's object is shorter, and so no long one needs reading. */
const LONGEST_STAND_IN = 600;

export const standInFor = (name: string): Buffer => Buffer.from(`pixels of ${name}`);

export function asOnePagePdf({ type, width, height }: PreparedImage, pixels: Buffer): Buffer {
  const filter = type === 'jpeg' ? '/DCTDecode' : `/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns ${width}>>`;
  const drawing = `${width} 0 0 ${height} 0 0 cm /I Do`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>\nendobj\n',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>\nendobj\n',
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${width} ${height}]/Contents 4 0 R/Resources<</XObject<</I 5 0 R>>>>>>\nendobj\n`,
    `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream\nendobj\n`,
    `<</Type/XObject/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter${filter}/Length ${pixels.length}>>\nstream\n`,
  ];
  let [head, index] = ['%PDF-1.4\n', 'xref\n0 6\n0000000000 65535 f \n'];
  for (const [number, object] of objects.entries()) {
    index += `${String(head.length).padStart(10, '0')} 00000 n \n`;
    head += `${number + 1} 0 obj\n${object}`;
  }
  const close = '\nendstream\nendobj\n';
  const tail = `${close}${index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${head.length + pixels.length + close.length}\n%%EOF`;
  return Buffer.concat([Buffer.from(head), pixels, Buffer.from(tail)]);
}

/** A PDF as Typst writes it, which has one plain table of its objects, in pieces and with each stand-in replaced. */
export function* withPixels(pdf: Buffer, pictures: Map<string, PreparedImage>): Generator<Buffer> {
  const tableAt = parseInt(pdf.toString('latin1', pdf.lastIndexOf('startxref') + 'startxref'.length));
  const table = pdf.toString('latin1', tableAt);
  const ENTRY = /^\d{10}(?= \d{5} n)/gm;
  const starts = (table.match(ENTRY) ?? []).map(Number).sort((a, b) => a - b);
  if (starts.length === 0) throw new Error('The typesetter’s PDF has no table of its objects.');

  const moved = new Map<number, number>();
  let [copied, growth] = [0, 0];
  for (const [index, start] of starts.entries()) {
    moved.set(start, start + growth);
    const end = starts[index + 1] ?? tableAt;
    const object = end - start < LONGEST_STAND_IN ? pdf.toString('latin1', start, end) : '';
    const [, before, between, name = '', after = ''] = (object.includes('pixels of') && STAND_IN.exec(object)) || [];
    const picture = pictures.get(name);
    if (!picture) continue;
    const pixels = pixelsOf(picture);
    const head = `${before}${pixels.length}${between}`;
    yield Buffer.concat([pdf.subarray(copied, start), Buffer.from(head, 'latin1'), pixels, Buffer.from(after)]);
    copied = end;
    growth += head.length + pixels.length + after.length - object.length;
  }
  yield pdf.subarray(copied, tableAt);
  const entries = table.replace(ENTRY, (start) => String(moved.get(Number(start))).padStart(10, '0'));
  yield Buffer.from(entries.replace(/(?<=startxref\s+)\d+/, String(tableAt + growth)), 'latin1');
}

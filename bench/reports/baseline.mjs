// The bare libraries, given the same content with no design and no Markdown to parse. Usage: node baseline.mjs FORMAT FOLDER
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import process from 'node:process';

const [format, folder] = process.argv.slice(2);
const findings = JSON.parse(readFileSync(join(folder, 'findings.json'), 'utf8'));

async function pdf() {
  const { NodeCompiler } = await import('@myriaddreamin/typst-ts-node-compiler');
  const compiler = NodeCompiler.create({ workspace: folder, fontArgs: [{ fontPaths: [resolve('dist/fonts')] }] });
  const mainFileContent = `#set text(font: "Noto Sans", size: 10pt)
#show raw: set text(font: "JetBrains Mono")
#set page(numbering: "1")
#let findings = json("/findings.json")
#let piece(it) = if "code" in it { raw(it.text) } else if "bold" in it { strong(it.text) } else if "link" in it { link(it.link, it.text) } else [#it.text]
#let prose(pieces) = par(pieces.map(piece).join())
#outline(depth: 1)
#table(columns: 2, ..findings.map(it => (it.title, it.severity)).flatten())
#for it in findings [
  = #it.title
  #table(columns: 2, [Severity], it.severity, [Status], [Open])
  == Description
  #it.description.map(prose).join()
  #table(columns: 3, ..it.table.flatten())
  == Impact
  #prose(it.impact)
  == Evidence
  #raw(it.code, block: true)
  #figure(image(it.image.name), caption: it.caption)
  == Remediation
  #prose(it.remediation)
  #list(..it.steps)
]`;
  return compiler.pdf({ mainFileContent });
}

async function word() {
  const docx = await import('docx');
  const { Document, ExternalHyperlink, ImageRun, Packer, Paragraph, Table, TableCell, TableRow, TextRun } = docx;
  const piece = ({ text, code, bold, link }) => {
    const run = new TextRun({ text, bold, font: code && 'Consolas' });
    return link ? new ExternalHyperlink({ link, children: [run] }) : run;
  };
  const prose = (pieces) => new Paragraph({ children: pieces.map(piece) });
  const heading = (level, text) => new Paragraph({ heading: `Heading${level}`, text });
  const cell = (text) => new TableCell({ children: [new Paragraph(text)] });
  const table = (rows) => new Table({ rows: rows.map((row) => new TableRow({ children: row.map(cell) })) });
  const picture = ({ name, type, width, height }) =>
    new ImageRun({
      type,
      data: readFileSync(join(folder, name)),
      transformation: { width: 600, height: (600 * height) / width },
    });
  const children = [
    table(findings.map((it) => [it.title, it.severity])),
    ...findings.flatMap((it) => [
      heading(1, it.title),
      table([
        ['Severity', it.severity],
        ['Status', 'Open'],
      ]),
      ...[heading(2, 'Description'), ...it.description.map(prose), table(it.table)],
      ...[heading(2, 'Impact'), prose(it.impact)],
      ...[heading(2, 'Evidence'), ...it.code.split('\n').map((text) => prose([{ text, code: true }]))],
      ...[new Paragraph({ children: [picture(it.image)] }), new Paragraph(it.caption)],
      ...[heading(2, 'Remediation'), prose(it.remediation)],
      ...it.steps.map((text) => new Paragraph({ text, bullet: { level: 0 } })),
    ]),
  ];
  return Packer.toBuffer(new Document({ sections: [{ children }] }));
}

writeFileSync(join(folder, `baseline.${format}`), await (format === 'pdf' ? pdf() : word()));
process.stdout.write(String(process.resourceUsage().maxRSS / 1024));

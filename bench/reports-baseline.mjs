// The bare libraries, given the benchmark's text and images plainly. Usage: node reports-baseline.mjs FORMAT FOLDER COUNT
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import process from 'node:process';

const [format, folder, count] = process.argv.slice(2);
const findings = JSON.parse(readFileSync(join(folder, 'findings.json'), 'utf8')).slice(0, Number(count));

async function pdf() {
  const { NodeCompiler } = await import('@myriaddreamin/typst-ts-node-compiler');
  const compiler = NodeCompiler.create({ workspace: folder, fontArgs: [{ fontPaths: [resolve('dist/fonts')] }] });
  const mainFileContent = `#set text(font: "Noto Sans", size: 10pt)
#show raw: set text(font: "JetBrains Mono")
#set page(numbering: "1")
#let findings = json(bytes(sys.inputs.findings))
#outline()
#table(columns: 2, ..findings.map(it => (it.title, it.severity)).flatten())
#for it in findings {
  heading(it.title)
  for text in (it.description, it.impact, it.remediation) { par(text) }
  raw(it.code, block: true)
  figure(image(it.image), caption: it.caption)
}`;
  return compiler.pdf({ mainFileContent, inputs: { findings: JSON.stringify(findings) } });
}

async function word() {
  const { Document, HeadingLevel, ImageRun, Packer, Paragraph, TextRun } = await import('docx');
  const children = findings.flatMap((it) => [
    new Paragraph({ heading: HeadingLevel.HEADING_1, text: it.title }),
    ...[it.description, it.impact, it.remediation].map((text) => new Paragraph(text)),
    ...it.code.split('\n').map((text) => new Paragraph({ children: [new TextRun({ text, font: 'Consolas' })] })),
    new Paragraph({
      children: [
        new ImageRun({
          type: 'png',
          data: readFileSync(join(folder, it.image)),
          transformation: { width: 600, height: 338 },
        }),
      ],
    }),
    new Paragraph(it.caption),
  ]);
  return Packer.toBuffer(new Document({ sections: [{ children }] }));
}

writeFileSync(join(folder, `baseline.${format}`), await (format === 'pdf' ? pdf() : word()));
process.stdout.write(String(process.resourceUsage().maxRSS / 1024));

const WORDS =
  'the server accepts a request from any user and returns session token without checking that account owner could read stored data through this parameter which an attacker controls'.split(
    ' ',
  );

/** A paragraph in pieces, so that the bare libraries need no Markdown parser. */
type Paragraph = { text: string; code?: true; bold?: true; link?: string }[];

export interface Finding {
  title: string;
  severity: string;
  description: Paragraph[];
  table: string[][];
  impact: Paragraph;
  remediation: Paragraph;
  steps: string[];
  code: string;
  caption: string;
}

let state = 1;
const random = (below: number): number => (state = (state * 48_271) % 2_147_483_647) % below;
export const words = (length: number): string => Array.from({ length }, () => WORDS[random(WORDS.length)]).join(' ');

function paragraph(middle: Paragraph[number]): Paragraph {
  return [
    { text: `The ${words(14)}. The ${words(14)}. The ${words(5)} ` },
    middle,
    { text: ` ${words(8)}. The ${words(14)}.` },
  ];
}

export function findingOf(number: number): Finding {
  const row = (): string[] => [`host-${random(99)}.example.com`, `/api/${words(1)}/${random(9999)}`, words(4)];
  return {
    title: `Weakness ${number} in the ${words(1)} service`,
    severity: ['critical', 'high', 'medium', 'low'][number % 4]!,
    description: [paragraph({ text: words(1), code: true }), paragraph({ text: words(2), bold: true })],
    table: [['Host', 'Path', 'Result'], row(), row(), row()],
    impact: paragraph({ text: words(1), code: true }),
    remediation: paragraph({ text: words(3), link: `https://example.com/advice/${number}` }),
    steps: Array.from({ length: 3 }, () => `The ${words(10)}.`),
    code: Array.from({ length: 10 }, (_, line) => `X-Header-${line}: ${random(1e9).toString(36).repeat(6)}`).join('\n'),
    caption: `Screenshot ${number}`,
  };
}

const markdownOf = (pieces: Paragraph): string =>
  pieces
    .map(({ text, code, bold, link }) =>
      code ? `\`${text}\`` : bold ? `**${text}**` : link ? `[${text}](${link})` : text,
    )
    .join('');

/** The finding as a tester sends it to the portal. */
export function asWritten(finding: Finding, imageUrl: string): object {
  const { title, severity, description, table, impact, remediation, steps, code, caption } = finding;
  const rows = table.toSpliced(1, 0, ['---', '---', '---']).map((cells) => `| ${cells.join(' | ')} |`);
  return {
    title,
    severity,
    description: [...description.map(markdownOf), rows.join('\n')].join('\n\n'),
    impact: markdownOf(impact),
    remediation: `${markdownOf(remediation)}\n\n${steps.map((step) => `- ${step}`).join('\n')}`,
    evidence: `\`\`\`\n${code}\n\`\`\`\n\n![${caption}](${imageUrl})`,
  };
}

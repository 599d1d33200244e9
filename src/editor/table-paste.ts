// What pasted HTML holds that Markdown has no sign for is rewritten as what says the same.

const RAISED = Object.fromEntries([...'0123456789+-−=()ni'].map((sign, at) => [sign, '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ'[at]]));
const LOWERED = Object.fromEntries([...'0123456789+-−=()'].map((sign, at) => [sign, '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎'[at]]));
const NOT_IN_A_CELL = 'pre, h1, h2, h3, h4, h5, h6, blockquote, hr, table';

function spellOutScripts(page: Document): void {
  for (const script of [...page.querySelectorAll('sup:not([data-label]), sub')].toReversed()) {
    const text = script.textContent.trim();
    // An ordinal, a note's mark and a trademark read as they are.
    if (/^(st|nd|rd|th|\[.*\]|[®™*†‡]*)$/.test(text)) continue;
    const [signs, lead] = script.tagName === 'SUP' ? [RAISED, '^'] : [LOWERED, '_'];
    const small = [...text].map((sign) => signs[sign]);
    script.textContent = small.every(Boolean) ? small.join('') : lead + (text.length > 1 ? `(${text})` : text);
  }
}

function linesOfCode(page: Document, block: Element): HTMLElement {
  for (const lineBreak of block.querySelectorAll('br')) lineBreak.replaceWith('\n');
  for (const line of block.querySelectorAll('div, p')) line.append('\n');
  const paragraph = page.createElement('p');
  paragraph.style.whiteSpace = 'pre-wrap';
  for (const [index, line] of block.textContent.replace(/\n$/, '').split(/\r?\n/).entries()) {
    if (index > 0) paragraph.append(page.createElement('br'));
    if (line) paragraph.append(Object.assign(page.createElement('code'), { textContent: line }));
  }
  return paragraph;
}

function linesOfTable(page: Document, table: HTMLTableElement): HTMLElement[] {
  return [...table.rows].map(({ cells }) => {
    const line = page.createElement('div');
    for (const cell of cells) line.append(...(cell.cellIndex > 0 ? [' | '] : []), ...cell.childNodes);
    return line;
  });
}

/** A cell holds paragraphs and lists. Any other block would end the table there, and begin another. */
function flattenCells(page: Document): void {
  for (const block of [...page.querySelectorAll(NOT_IN_A_CELL)].toReversed()) {
    if (!block.parentElement?.closest('td, th')) continue;
    if (block.tagName === 'PRE') block.replaceWith(linesOfCode(page, block));
    else if (block.tagName === 'TABLE') block.replaceWith(...linesOfTable(page, block as HTMLTableElement));
    else {
      const words = page.createElement(/^H\d/.test(block.tagName) ? 'strong' : 'div');
      words.append(...block.childNodes);
      const line = page.createElement('div');
      line.append(words);
      block.replaceWith(line);
    }
  }
}

export function fitToMarkdown(html: string): string {
  if (!/<(table|su[bp])\b/i.test(html) || html.includes('data-pm-slice')) return html;
  const page = new DOMParser().parseFromString(html, 'text/html');
  spellOutScripts(page);
  flattenCells(page);
  return page.body.innerHTML;
}

const times = (unit: string) => (size: number) => unit.repeat(Math.floor(size / unit.length));
const around = (before: string, middle: string, after: string) => (size: number) => {
  const count = Math.floor((size - middle.length) / (before.length + after.length));
  return before.repeat(count) + middle + after.repeat(count);
};
const between = (first: string, unit: string, last: string) => (size: number) =>
  first + times(unit)(size - first.length - last.length) + last;

/** Texts of at most a given size on which a careless reader takes quadratic time, or runs out of stack. */
export const PAYLOADS: Record<string, (size: number) => string> = {
  'unmatched emphasis': times('*a _b '),
  'unmatched closers': times('a* b_ '),
  'mismatched marks': around('*a ', '', ' b_'),
  'nested emphasis': around('*a **a ', 'b', ' a** a*'),
  'one long run': around('*', 'a', '*'),
  'runs of three': between('a**b', 'c* ', ''),
  'many marks': times('*a* '),
  'touching marks': times('***a**b*_c_'),
  striking: times('~~a '),
  'open brackets': times('['),
  'nested brackets': around('[', 'a', ']'),
  'nested images': around('![', 'a', '](b)'),
  'open links': times('[a]('),
  'open titles': times('[a](b ('),
  'enclosed targets': times('[a](<b'),
  'many links': times('[a](b) '),
  'deep quotation': times('>'),
  'deep list': between('', '- ', 'a'),
  'lazy lines': between('> > > > > > > > > > a', '\nb', ''),
  'blank lines in a list': between('- - - - - - - - - - a', '\n', 'b'),
  'plain lines': times('a\n'),
  paragraphs: times('a\n\n'),
  'list items': times('- a\n'),
  backticks: (size) => Array.from({ length: Math.sqrt(size) }, (_, count) => `a${'`'.repeat(count + 1)}`).join(''),
  'code spans': times('`a` '),
  'open fences': times('```a`\n'),
  spaces: between('a', ' ', 'b'),
  tabs: between('a', '\t', 'b\nc'),
  'line breaks': times('a  \n'),
  backslashes: times('\\'),
  entities: times('&amp;&a'),
  angles: times('<a '),
  'open tags': times('<'),
  hosts: times('_www.'),
  'trailing dots': between('http://a', '.', 'b'),
  'closing parentheses': between('[http://a.b', ')', ''),
  addresses: times('a@b.co '),
  'half addresses': times('a.b-c+'),
  'at signs': times('a@'),
  footnotes: between('[^1]: a\n\n', '[^1]', ''),
  'open footnotes': between('[^1]: a\n\n', '[^', ''),
  'wide table': (size) => `${times('a|')(size / 4)}\n${times('-|')(size / 4)}${times('\nb')(size / 2 - 2)}`,
  'long table': between('a|b\n-|-', '\nc|d<br>e', ''),
  braces: times('{{ '),
  'one word': times('a'),
  digits: times('1'),
  'code marks': (size) => `\`\`\`a mark=${times('1,')(size / 2)}1\n${times('a\n')(size / 2 - 20)}\`\`\``,
};

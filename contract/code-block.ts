export function codeBlock(text: string, language = ''): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${beforeFence(text)}\n${fence}`;
}

/** A last CR and the fence's line feed would read as one line end, and be dropped. A second CR is dropped in its place. */
export const beforeFence = (code: string): string => (code.endsWith('\r') ? `${code}\r` : code);

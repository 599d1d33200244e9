// ProseMirror and <textarea> both turn CRLF into LF, so a noncharacter stands in for CR while a text is edited.
export const CR_SIGN = '\ufdd0';
const ESCAPE = '\ufdd1';
const HELD: Record<string, string> = { '\r': CR_SIGN, [CR_SIGN]: `${ESCAPE}\ufdd2`, [ESCAPE]: ESCAPE + ESCAPE };
const RELEASED = Object.fromEntries(Object.entries(HELD).map(([real, held]) => [held, real]));

export const holdReturns = (text: string): string => text.replace(/[\r\ufdd0\ufdd1]/g, (real) => HELD[real] ?? real);

export const releaseReturns = (text: string): string =>
  text.replace(/\ufdd0|\ufdd1[\ufdd1\ufdd2]/g, (held) => RELEASED[held] ?? held);

export function parsedJson(name: string, text: string): unknown {
  if (!text.trim()) throw new Error(`${name} is empty.`);
  if (/[\0\ufffd]/.test(text.slice(0, 4))) throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is not valid JSON. ${(error as Error).message}`, { cause: error });
  }
}

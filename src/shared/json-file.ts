import { t } from '@contract/i18n';

export function parsedJson(name: string, text: string): unknown {
  if (!text.trim()) throw new Error(t('{name} is empty.', { name }));
  if (/[\0\ufffd]/.test(text.slice(0, 4))) throw new Error(t('{name} is not UTF-8 text. Save it as UTF-8.', { name }));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(t('{name} is not valid JSON. {message}', { name, message: (error as Error).message }), {
      cause: error,
    });
  }
}

function parsed(name: string, text: string): unknown {
  if (!text.trim()) throw new Error(`${name} is empty.`);
  if (/[\0\ufffd]/.test(text.slice(0, 4))) throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is not valid JSON. ${(error as Error).message}`, { cause: error });
  }
}

/** The templates in an exported library, or in a bare list of them. */
export function templatesIn(name: string, text: string): unknown[] {
  const content = parsed(name, text);
  const templates = Array.isArray(content) ? content : (content as { templates?: unknown } | null)?.templates;
  if (!Array.isArray(templates)) throw new Error(`${name} has no list named “templates”.`);
  return templates as unknown[];
}

/** The server counts from 0 and names a path, such as `templates.2.cwe`. */
export function nameTheTemplate(message: string, templates: unknown[]): string {
  return message.replace(/^templates\.(\d+)\.?/, (_path, index: string) => {
    const title = (templates[Number(index)] as { title?: unknown } | null)?.title;
    return `Template ${Number(index) + 1}, ${typeof title === 'string' && title ? `“${title}”, ` : ''}`;
  });
}

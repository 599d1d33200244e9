import { t } from '@contract/i18n';
import { parsedJson } from '../../../shared/json-file';

/** The templates in an exported library, or in a bare list of them. */
export function templatesIn(name: string, text: string): unknown[] {
  const content = parsedJson(name, text);
  const templates = Array.isArray(content) ? content : (content as { templates?: unknown } | null)?.templates;
  if (!Array.isArray(templates)) throw new Error(t('{name} has no list named “templates”.', { name }));
  return templates as unknown[];
}

/** The server counts from 0 and names a path, such as `templates.2.cwe`. */
export function nameTheTemplate(message: string, templates: unknown[]): string {
  return message.replace(/^templates\.(\d+)\.?/, (_path, index: string) => {
    const title = (templates[Number(index)] as { title?: unknown } | null)?.title;
    return typeof title === 'string' && title
      ? `${t('Template {index}, “{title}”,', { index: Number(index) + 1, title })} `
      : `${t('Template {index},', { index: Number(index) + 1 })} `;
  });
}

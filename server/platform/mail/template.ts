import type { Branding } from '@contract/schemas/company';

/** Every part is plain text and is shown as it is. */
export interface Mail {
  to: string;
  branding: Branding;
  subject: string;
  paragraphs: string[];
  action?: { label: string; url: string };
}

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function renderMail({ branding, paragraphs, action }: Mail): { text: string; html: string } {
  const color = escapeHtml(branding.primaryColor);
  const button = action
    ? `<p style="margin:24px 0 0"><a href="${escapeHtml(action.url)}" style="display:inline-block;padding:10px 18px;` +
      `border-radius:8px;background:${color};color:#fff;font-weight:600;text-decoration:none">${escapeHtml(action.label)}</a></p>`
    : '';
  return {
    text: [...paragraphs, ...(action ? [`${action.label}:\n${action.url}`] : []), branding.displayName].join('\n\n'),
    html:
      '<!doctype html><html lang="en"><body style="margin:0;padding:24px;background:#f5f6f8;color:#1a1f29;' +
      'font:15px/1.5 system-ui,sans-serif"><div style="max-width:520px;margin:auto;padding:24px;background:#fff;' +
      `border:1px solid #e1e4ea;border-radius:8px"><p style="margin-top:0;font-size:18px;font-weight:600;color:${color}">` +
      `${escapeHtml(branding.displayName)}</p>${paragraphs.map((each) => `<p>${escapeHtml(each)}</p>`).join('')}` +
      `${button}</div></body></html>`,
  };
}

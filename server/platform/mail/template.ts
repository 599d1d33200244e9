import { readableOnWhite } from '@contract/color';
import { language, t } from '@contract/i18n';
import type { Branding } from '@contract/schemas/company';
import { siteAt } from '../http/hosts';

/** Every part is plain text and is shown as it is. */
export interface Mail {
  to: string;
  branding: Branding;
  subject: string;
  paragraphs: string[];
  action?: { label: string; url: string };
  attachments?: { filename: string; content: Buffer }[];
}

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Names the partner in the link, so that the page has its look before anyone has signed in. */
function branded(url: string, { vendorId, host }: Branding): string {
  if (!vendorId || host) return url;
  const link = new URL(url);
  link.searchParams.set('brand', vendorId);
  return link.href;
}

export function renderMail({ branding, action, ...mail }: Mail, publicUrl: string): { text: string; html: string } {
  const site = siteAt({ publicUrl }, branding.host);
  const onSite = (text: string): string => text.replaceAll(`${publicUrl}/`, `${site}/`);
  const paragraphs = mail.paragraphs.map(onSite);
  const { displayName, logoUrl, supportEmail } = branding;
  const color = escapeHtml(readableOnWhite(branding.primaryColor));
  const url = action ? branded(onSite(action.url), branding) : '';
  const help = supportEmail ? [t('Questions? Write to {supportEmail}.', { supportEmail })] : [];
  const html = [
    `<!doctype html><html lang="${language()}"><body style="margin:0;padding:24px;background:#f5f6f8;color:#1a1f29;`,
    'font:15px/1.5 system-ui,sans-serif"><div style="max-width:520px;margin:auto;padding:24px;background:#fff;',
    'border:1px solid #e1e4ea;border-radius:8px">',
    logoUrl && `<img src="${escapeHtml(site + logoUrl)}" alt="" height="40" style="margin-bottom:8px">`,
    `<p style="margin-top:0;font-size:18px;font-weight:600;color:${color}">${escapeHtml(displayName)}</p>`,
    ...paragraphs.map((each) => `<p style="white-space:pre-line">${escapeHtml(each)}</p>`),
    action &&
      `<p style="margin:24px 0 0"><a href="${escapeHtml(url)}" style="display:inline-block;padding:10px 18px;` +
        `border-radius:8px;background:${color};color:#fff;font-weight:600;text-decoration:none">${escapeHtml(action.label)}</a></p>`,
    ...help.map((each) => `<p style="margin:24px 0 0;font-size:13px;color:#58616f">${escapeHtml(each)}</p>`),
    '</div></body></html>',
  ];
  return {
    text: [...paragraphs, ...(action ? [`${action.label}:\n${url}`] : []), ...help, displayName].join('\n\n'),
    html: html.filter(Boolean).join(''),
  };
}

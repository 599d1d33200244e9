const LIST_LEVEL = /mso-list:\s*(l\d+)\s+level(\d+)/i;
const MONOSPACE = /font-family:[^;]*(courier|consolas|mono)/i;
const styleOf = (element: Element): string => element.getAttribute('style') ?? '';

/** Word writes a list as paragraphs with a level in their style and the bullet as text. */
function rebuildLists(page: Document): void {
  let open: HTMLElement[] = [];
  let listId: string | undefined;
  for (const paragraph of page.querySelectorAll('p')) {
    const [, id, level] = LIST_LEVEL.exec(styleOf(paragraph)) ?? [];
    if (!level) continue;
    const bullet = [...paragraph.querySelectorAll('span')].find((span) => /mso-list:\s*ignore/i.test(styleOf(span)));
    const isOrdered = /^\(?(\d+|[a-z]{1,4})[.)]/i.test(bullet?.textContent.trim() ?? '');
    bullet?.remove();
    const continues = paragraph.previousElementSibling === open[0] && (level !== '1' || id === listId);
    open = continues ? open.slice(0, Number(level)) : [];
    if (level === '1') listId = id;
    if (open.length < Number(level)) {
      const list = page.createElement(isOrdered ? 'ol' : 'ul');
      const parent = open.at(-1)?.lastElementChild;
      if (parent) parent.append(list);
      else paragraph.before(list);
      open.push(list);
    }
    open.at(-1)?.appendChild(page.createElement('li')).append(paragraph);
  }
}

function markCode(page: Document): void {
  for (const span of page.querySelectorAll('span')) {
    if (!MONOSPACE.test(styleOf(span)) || span.querySelector('code') || span.closest('code')) continue;
    const code = page.createElement('code');
    code.append(...span.childNodes);
    span.append(code);
  }
}

/** Turns the HTML that Word puts on the clipboard into plain structure. Other HTML passes unchanged. */
export function fromWord(html: string): string {
  if (!/mso-|urn:schemas-microsoft-com/i.test(html)) return html;
  const page = new DOMParser().parseFromString(html, 'text/html');
  rebuildLists(page);
  markCode(page);
  for (const title of page.querySelectorAll('p.MsoTitle')) {
    const heading = page.createElement('h1');
    heading.append(...title.childNodes);
    title.replaceWith(heading);
  }
  for (const paragraph of page.querySelectorAll('p'))
    if (!paragraph.textContent.trim() && !paragraph.closest('td, th')) paragraph.remove();
  return page.body.innerHTML;
}

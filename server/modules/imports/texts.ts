import type { Element, ElementContent, Root } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { toMdast } from 'hast-util-to-mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import textile from 'textile-js';
import { t } from '@contract/i18n';
import { fromPlainText } from '@contract/markdown';
import type { Plan } from './plan';

/** Turns another tool's rich text into Markdown, and takes its images along. */
export interface Texts {
  html(text: string): string;
  /** For Markdown that may hold HTML. */
  markdown(text: string): string;
  textile(text: string): string;
}

/** Gives the address of the image that this names, if the export holds it. */
export type FindImage = (source: string) => string | undefined;

const FORMATTING =
  'a|b|blockquote|br|caption|code|col|colgroup|dd|del|div|dl|dt|em|figcaption|figure|font|h[1-6]|hr|i|img|ins|kbd|legend|li|mark|ol|p|pagebreak|pre|s|small|span|strike|strong|sub|sup|table|tbody|td|tfoot|th|thead|tr|tt|u|ul';
const HAS_FORMATTING = new RegExp(`</?(?:${FORMATTING})(?:\\s[^<>]*)?/?>|&(?:\\w{2,8}|#\\w{1,6});`, 'i');
/** Any other tag, and one with a handler, is a payload that a tester quotes. */
const PAYLOAD = new RegExp(`<(?!/?(?:${FORMATTING})[\\s/>])|<(?=\\w+\\s[^<>]{0,300}\\bon[a-z]+\\s*=)`, 'gi');
const CODE = /(```[^]*?```|~~~[^]*?~~~|`[^`\n]*`)/;
const MARKDOWN_IMAGE =
  /!\[((?:\\.|(?!!\[)[^\\\]]){0,2000})\]\(<?((?:(?!!\[)[^\s)>])+)>?(?: "[^"]*")?\)(?:\{[^}\n]{0,200}\})?/g;
const IN_LINE = /^(a|b|del|em|font|h[1-6]|i|ins|mark|s|small|span|strike|strong|sub|sup|u)$/;
const BLOCK = /^(blockquote|dd|div|dl|dt|figcaption|figure|li|ol|pre|table|ul)$/;
const SERIALIZING = { extensions: [gfmToMarkdown({ tablePipeAlign: false })], bullet: '-' as const };

const textIn = (node: ElementContent): string =>
  node.type === 'text' ? node.value : node.type === 'element' ? node.children.map(textIn).join('') : '';

const asItem = (node: ElementContent): ElementContent =>
  (node.type === 'element' ? /^(li|ul|ol)$/.test(node.tagName) : !textIn(node).trim())
    ? node
    : { type: 'element', tagName: 'li', properties: {}, children: [node] };

export function textsFor(plan: Plan, find: FindImage = () => undefined): Texts {
  function addressOf(source: string): string | undefined {
    const [, type, data] = /^data:image\/([\w+]+);base64,(.*)$/s.exec(source) ?? [];
    const address = data ? plan.file(Buffer.from(data, 'base64'), `image.${type}`) : find(source);
    if (!address && !/^https?:/i.test(source)) plan.lose(t('images that the export does not hold'));
    return address;
  }

  function imageOf({ properties }: Element, caption: string): Element {
    const [source, alt] = [String(properties.src ?? ''), caption || String(properties.alt ?? '')];
    const src = addressOf(source);
    const element = (tagName: string, attributes: Element['properties'], value: string): Element => ({
      ...{ type: 'element', tagName, properties: attributes },
      children: value ? [{ type: 'text', value }] : [],
    });
    if (src) return element('img', { src, alt }, '');
    // A remote image is never fetched.
    if (/^https?:/i.test(source)) return element('a', { href: source }, alt || source);
    return element('em', {}, t('Image not imported{alt}', { alt: alt && `: ${alt}` }));
  }

  function takeImages(parent: Root | Element, caption = ''): void {
    parent.children = parent.children.map((node) => {
      if (node.type !== 'element') return node;
      if (node.tagName === 'img') return imageOf(node, caption);
      const label =
        node.tagName === 'figure' && node.children.find((each) => 'tagName' in each && each.tagName === 'figcaption');
      const isPictured = label && JSON.stringify(node).includes('"tagName":"img"');
      if (isPictured) node.children = node.children.filter((each) => each !== label);
      if (node.tagName === 'sup') node.children.unshift({ type: 'text', value: '^' });
      // Text that stands in a list but in no item would be written without its escapes.
      if (node.tagName === 'ul' || node.tagName === 'ol') node.children = node.children.map(asItem);
      takeImages(node, isPictured ? textIn(label).trim() : caption);
      // Markdown has no block within a line, and a fence there would let its code be read as Markdown.
      if (IN_LINE.test(node.tagName) && node.children.some((each) => 'tagName' in each && BLOCK.test(each.tagName)))
        node.tagName = 'div';
      if (
        node.tagName === 'code' &&
        node.children.some((each) => 'tagName' in each && (each.tagName === 'p' || BLOCK.test(each.tagName)))
      )
        node.tagName = 'pre';
      return node;
    }) as ElementContent[];
  }

  function converted(html: string): string {
    const tree = fromHtml(html.replace(PAYLOAD, '&lt;'), { fragment: true });
    takeImages(tree);
    return toMarkdown(toMdast(tree), SERIALIZING).trim();
  }

  return {
    html: (text) => (HAS_FORMATTING.test(text) ? converted(text) : fromPlainText(text)),
    textile: (text) => (text.trim() ? converted(textile(text)) : ''),
    markdown(text) {
      const parts = text.split(CODE);
      const prose = (change: (part: string) => string): string =>
        parts.map((part, index) => (index % 2 ? part : change(part))).join('');
      if (
        parts.some(
          (part, index) =>
            index % 2 === 0 &&
            /<\/(?:b|div|em|figure|i|li|p|span|strong|table|u)>|<(?:br|img|pagebreak)[\s/>]/i.test(
              part.replace(PAYLOAD, ''),
            ),
        )
      ) {
        const source = prose((part) =>
          part.replace(MARKDOWN_IMAGE, '![$1](<$2>)').replace(/<(?=(?:script|style|textarea)\b)/gi, '\\<'),
        );
        return converted(
          micromark(source, {
            allowDangerousHtml: true,
            allowDangerousProtocol: true,
            extensions: [gfm()],
            htmlExtensions: [gfmHtml()],
          }),
        );
      }
      return prose((part) =>
        part.replace(MARKDOWN_IMAGE, (_all, caption: string, source: string) => {
          const address = addressOf(source);
          if (address) return `![${caption}](${address})`;
          return /^https?:/i.test(source)
            ? `[${caption || source}](${source})`
            : t('*Image not imported{caption}*', { caption: caption && `: ${caption}` });
        }),
      ).trim();
    },
  };
}

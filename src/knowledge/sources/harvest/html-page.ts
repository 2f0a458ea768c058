import TurndownService from 'turndown';
import { brief } from '../../../platform/text.ts';
import { normalizeMarkdown, withoutLines } from '../../markdown/normalize.ts';
import { headingsOf } from '../../markdown/outline.ts';
import { alertLead } from '../../markdown/shortcodes.ts';
import { isOfficial, type Page } from '../../model/page.ts';
import { propertyTags } from '../../model/page-properties.ts';
import type { ScannedHtml } from './html-scan.ts';

/** Raise it when the same HTML gives another page. */
export const READER_VERSION = 2;

/** The little of the DOM that the rules below use. */
interface HtmlElement {
  nodeName: string;
  textContent: string | null;
  parentNode: HtmlElement | null;
  getAttribute(name: string): string | null;
  querySelector(selector: string): HtmlElement | null | undefined;
}

const FURNITURE_TAGS = /^(SCRIPT|STYLE|NOSCRIPT|TEMPLATE|HEAD|TITLE|SVG|NAV|ASIDE|FOOTER|BUTTON|SELECT|IFRAME)$/i;
const FURNITURE_CLASSES =
  /(^|\s)(article-meta|section-index|feedback--\S+|td-heading-self-link|td-page-meta\S*|headerlink)(\s|$)/;

const classOf = (element: HtmlElement | null | undefined): string => element?.getAttribute('class') ?? '';
const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

const converter = new TurndownService({ bulletListMarker: '*', emDelimiter: '*', hr: '***' });
// The result is read, never rendered, and escapes would break identifiers.
converter.escape = (text: string): string => text.replace(/<(?=[a-z/!])/gi, '&lt;');

function rule(
  applies: (element: HtmlElement) => boolean,
  replace: (content: string, element: HtmlElement) => string,
): void {
  converter.addRule('', { filter: applies, replacement: replace });
}

rule(
  ({ nodeName }) => /^H[1-6]$/.test(nodeName),
  (content, heading) => {
    const id = heading.getAttribute('id');
    return `\n\n${'#'.repeat(Number(heading.nodeName[1]))} ${oneLine(content)}${id ? ` {#${id}}` : ''}\n\n`;
  },
);
// An `<a id>` stays a tag, so that its place is noted as in a Markdown file.
rule(
  (element) => element.nodeName === 'A' && !element.getAttribute('href'),
  (content, anchor) => {
    const id = anchor.getAttribute('id') ?? anchor.getAttribute('name') ?? '';
    return /^[\w.:-]+$/.test(id) ? `<a id="${id}"></a>${content}` : content;
  },
);
rule(
  ({ nodeName }) => nodeName === 'PRE',
  (_, block) => {
    const code = (block.textContent ?? '').replace(/\n$/, '');
    const language = classOf(block.querySelector('code')).match(/language-(\S+)/)?.[1] ?? '';
    const fence = code.includes('```') ? '~~~~' : '```';
    return `\n\n${fence}${language === 'fallback' ? '' : language}\n${code}\n${fence}\n\n`;
  },
);
rule(
  ({ nodeName }) => nodeName === 'IMG',
  (_, image) => image.getAttribute('alt') ?? '',
);
rule(
  ({ nodeName }) => /^T[DH]$/.test(nodeName),
  (content) => ` ${oneLine(content).replaceAll('|', '\\|')} |`,
);
rule(
  ({ nodeName }) => nodeName === 'TR',
  (content) => `\n|${content}`,
);
rule(
  ({ nodeName }) => /^T(HEAD|BODY|FOOT)$/.test(nodeName),
  (content) => content,
);
rule(
  ({ nodeName }) => nodeName === 'TABLE',
  (content) => {
    const [head = '', ...rows] = content.split('\n').filter((row) => row.trim() !== '');
    return `\n\n${[head, `|${' --- |'.repeat(head.split(' |').length - 1)}`, ...rows].join('\n')}\n\n`;
  },
);
rule(
  (element) => /(^|\s)alert-(info|warning|success|danger|primary)(\s|$)/.test(classOf(element)),
  (content, alert) => {
    const startsWithBlock = /^\s*([|#]|[*+-] |\d+\. |```)/.test(content);
    return `\n\n${alertLead(classOf(alert).match(/alert-(\w+)/)?.[1])}${startsWithBlock ? '\n\n' : ''}${content.trim()}\n\n`;
  },
);
rule(
  (element) => FURNITURE_TAGS.test(element.nodeName) || FURNITURE_CLASSES.test(classOf(element)),
  () => '',
);

export function htmlToPage(url: string, { title, meta, article }: ScannedHtml): Page {
  const whole = normalizeMarkdown(converter.turndown(article), { isOfficial: isOfficial(url) });
  const heading = headingsOf(whole.markdown).find(({ level }) => level === 1);
  const dateLine = whole.markdown.slice(heading?.end).match(/^\n+Last modified:.*/)?.[0] ?? '';
  const { markdown, anchors } = withoutLines(whole, heading && { ...heading, end: heading.end + dateLine.length });
  const keywords = (meta.get('keywords') ?? '').split(',').map(oneLine).filter(Boolean).slice(0, 50);
  return {
    url,
    title: brief(heading?.text ?? title.split(' | ')[0] ?? '', 300) || url,
    description: brief(meta.get('description') ?? '', 1000),
    tags: [...keywords, ...propertyTags({ anchors })],
    version: null,
    markdown,
  };
}

import { Parser } from 'htmlparser2';
import { UserError } from '../../platform/errors.ts';

export interface ScannedHtml {
  title: string;
  /** By lower-case `name` or `http-equiv`. */
  meta: Map<string, string>;
  links: string[];
  /** The HTML of the article, and whether an element of its own marked it. */
  article: string;
  marked: boolean;
  asksForPassword: boolean;
}

const BODY_RANK = 3;
/** Parsers take quadratic time on deep nesting. Browsers stop at this depth too. */
const DEEPEST = 512;

/** How surely an element holds the article, lowest first. The Mendix site has `div.td-content`. */
function rankAsArticle(name: string, attributes: Record<string, string>): number | undefined {
  if (/(^|\s)td-content(\s|$)/.test(attributes.class ?? '')) return 0;
  if (name === 'main' || attributes.role === 'main') return 1;
  if (name === 'article') return 2;
  return name === 'body' ? BODY_RANK : undefined;
}

/** One pass without a tree: the site's menu makes each page a hundred times larger than its article. */
export function scanHtml(html: string): ScannedHtml {
  const scanned = { title: '', meta: new Map<string, string>(), links: [] as string[], asksForPassword: false };
  const spans: ({ depth: number; start: number; end?: number } | undefined)[] = [];
  let depth = 0;
  let inTitle = false;
  const parser: Parser = new Parser({
    onopentag(name: string, attributes: Record<string, string>): void {
      if (++depth > DEEPEST) throw new UserError(`Its elements are nested more than ${DEEPEST} deep.`);
      if (name === 'input' && attributes.type?.toLowerCase() === 'password') scanned.asksForPassword = true;
      inTitle = name === 'title' && scanned.title === '';
      if (name === 'a' && attributes.href) scanned.links.push(attributes.href);
      const metaName = name === 'meta' && (attributes.name ?? attributes['http-equiv']);
      if (metaName) scanned.meta.set(metaName.toLowerCase(), attributes.content ?? '');
      const rank = rankAsArticle(name, attributes);
      if (rank !== undefined) spans[rank] ??= { depth, start: parser.endIndex + 1 };
    },
    ontext(text: string): void {
      if (inTitle) scanned.title += text;
    },
    onclosetag(): void {
      inTitle = false;
      for (const span of spans) if (span?.depth === depth) span.end ??= parser.startIndex;
      depth--;
    },
  });
  parser.end(html);
  const best = spans.findIndex(Boolean);
  const { start = 0, end = html.length } = spans[best] ?? {};
  // One stray closing tag in a page's own HTML would end its article early.
  const article = html.slice(start, Math.max(end, html.lastIndexOf('</main>'), html.lastIndexOf('</article>')));
  return { ...scanned, article, marked: best >= 0 && best < BODY_RANK };
}

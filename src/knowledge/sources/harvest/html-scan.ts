import { Parser } from 'htmlparser2';
import { UserError } from '../../../platform/errors.ts';
import { grouped } from '../../../platform/text.ts';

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
/** Turning HTML into Markdown takes quadratic time in each of these. */
const MOST_ELEMENTS = 20_000;
const MOST_ATTRIBUTES = 200;
const LONGEST_BLANK = 1000;

/** How surely an element holds the article, lowest first. The Mendix site has `div.td-content`. */
function rankAsArticle(name: string, attributes: Record<string, string>): number | undefined {
  if (/(^|\s)td-content(\s|$)/.test(attributes.class ?? '')) return 0;
  if (name === 'main' || attributes.role === 'main') return 1;
  if (name === 'article') return 2;
  return name === 'body' ? BODY_RANK : undefined;
}

/** The length of the white space that `text` ends in, with the `before` characters that it may continue. */
function blankAfter(before: number, text: string): number {
  const lengths = text.split(/\S+/).map((run, index) => run.length + (index === 0 ? before : 0));
  if (lengths.some((length) => length > LONGEST_BLANK))
    throw new UserError(`It has over ${grouped(LONGEST_BLANK)} blank characters in a row.`);
  return lengths.at(-1) ?? 0;
}

/** One pass without a tree: the site's menu makes each page a hundred times larger than its article. */
export function scanHtml(html: string): ScannedHtml {
  const scanned = { title: '', meta: new Map<string, string>(), links: [] as string[], asksForPassword: false };
  const spans: ({ depth: number; start: number; end?: number } | undefined)[] = [];
  let depth = 0;
  let inTitle = false;
  let openPres = 0;
  let blank = 0;
  const parser: Parser = new Parser({
    onopentag(name: string, attributes: Record<string, string>): void {
      if (++depth > DEEPEST) throw new UserError(`Its elements are nested more than ${DEEPEST} deep.`);
      if (Object.keys(attributes).length > MOST_ATTRIBUTES)
        throw new UserError(`It has an element with over ${MOST_ATTRIBUTES} attributes.`);
      if (name === 'pre') openPres++;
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
      // Outside `pre`, plain white space collapses by itself.
      blank = blankAfter(blank, openPres > 0 ? text : text.replace(/[ \t\r\n]+/g, ''));
    },
    onclosetag(name: string): void {
      if (name === 'pre') openPres--;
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
  if (article.split(/<[a-z]/i, MOST_ELEMENTS + 2).length > MOST_ELEMENTS + 1)
    throw new UserError(`Its article has over ${grouped(MOST_ELEMENTS)} elements.`);
  return { ...scanned, article, marked: best >= 0 && best < BODY_RANK };
}

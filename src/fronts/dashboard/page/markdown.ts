import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type Child, html } from './dom.ts';
import { link } from './widgets.ts';

const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&nbsp;': '\u00a0' };

/** Builds elements from Markdown. Markup in it stays text, and an image is never fetched. */
export function markdown(text: string, pageUrl: string): HTMLElement {
  const base = URL.canParse(pageUrl) ? pageUrl : undefined;
  return html('div', { class: 'prose' }, ...nodesOf(Lexer.lex(text), base));
}

function nodesOf(tokens: Token[], base: string | undefined): Child[] {
  // Only an extension makes other tokens.
  return (tokens as MarkedToken[]).flatMap((token) => nodeOf(token, base));
}

function nodeOf(token: MarkedToken, base: string | undefined): Child | Child[] {
  const inner = 'tokens' in token && token.tokens ? nodesOf(token.tokens, base) : undefined;
  const children = inner ?? [];
  switch (token.type) {
    case 'paragraph':
      return html('p', { dir: 'auto' }, ...children);
    case 'heading':
      return html(token.depth <= 2 ? 'h3' : 'h4', { dir: 'auto' }, ...children);
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
    case 'br':
    case 'hr':
      return html(token.type, {}, ...children);
    case 'list':
      return html(
        token.ordered ? 'ol' : 'ul',
        token.ordered ? { start: token.start } : {},
        ...nodesOf(token.items, base),
      );
    case 'list_item':
      return html('li', { dir: 'auto' }, ...children);
    case 'code':
      return html('pre', {}, html('code', {}, token.text));
    case 'codespan':
      return html('code', {}, token.text);
    case 'link':
      return link(token.href, children, base);
    case 'table':
      return table(token, base);
    case 'image':
    case 'escape':
      return token.text;
    case 'text':
      return inner ?? token.text.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);
    case 'space':
    case 'def':
      return undefined;
    default:
      return token.raw;
  }
}

function table({ header, rows }: Tokens.Table, base: string | undefined): HTMLElement {
  const row = (tag: 'th' | 'td', cells: Tokens.TableCell[]): HTMLElement =>
    html('tr', {}, ...cells.map(({ tokens }) => html(tag, {}, ...nodesOf(tokens, base))));
  const body = html('tbody', {}, ...rows.map((cells) => row('td', cells)));
  return html('div', { class: 'scroll' }, html('table', {}, html('thead', {}, row('th', header)), body));
}

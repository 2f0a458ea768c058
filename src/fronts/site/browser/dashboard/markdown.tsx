import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type ComponentChildren, h, type VNode } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { ExternalLink, type Parent, webAddress } from '../ui/basics.tsx';
import { Table } from '../ui/table.tsx';
import { DashboardContext } from './context.ts';

const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&nbsp;': '\u00a0' };

/** Markup in the text stays text, and an image is never fetched. */
export function Markdown({ text, pageUrl }: { text: string; pageUrl: string }): VNode {
  const base = URL.canParse(pageUrl) ? pageUrl : undefined;
  return <div class="prose">{useMemo(() => nodesOf(Lexer.lex(text), base), [text, base])}</div>;
}

function nodesOf(tokens: Token[], base: string | undefined): ComponentChildren[] {
  // Only an extension makes other tokens.
  return (tokens as MarkedToken[]).map((token) => nodeOf(token, base));
}

function nodeOf(token: MarkedToken, base: string | undefined): ComponentChildren {
  const children = 'tokens' in token && token.tokens ? nodesOf(token.tokens, base) : undefined;
  switch (token.type) {
    case 'paragraph':
      return <p dir="auto">{children}</p>;
    case 'heading':
      return h(token.depth <= 2 ? 'h3' : 'h4', { dir: 'auto' }, children);
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
    case 'br':
    case 'hr':
      return h(token.type, null, children);
    case 'list':
      return token.ordered ? (
        <ol start={Number(token.start)}>{nodesOf(token.items, base)}</ol>
      ) : (
        <ul>{nodesOf(token.items, base)}</ul>
      );
    case 'list_item':
      return <li dir="auto">{children}</li>;
    case 'code':
      return (
        <pre tabIndex={0}>
          <code>{token.text}</code>
        </pre>
      );
    case 'codespan':
      return <code>{token.text}</code>;
    case 'link':
      return (
        <PageLink href={token.href} base={base}>
          {children}
        </PageLink>
      );
    case 'table': {
      const cells = (row: Tokens.TableCell[]): ComponentChildren[] => row.map(({ tokens }) => nodesOf(tokens, base));
      return <Table label="Table" columns={cells(token.header)} rows={token.rows.map(cells)} />;
    }
    case 'image':
    case 'escape':
      return token.text;
    case 'text':
      return children ?? token.text.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);
    case 'space':
    case 'def':
      return undefined;
    default:
      return token.raw;
  }
}

/** A link within the page's own site opens in the reader, unless the user asks for a new tab. */
function PageLink({ href, base, children }: Parent & { href: string; base?: string }): VNode {
  const { read } = useContext(DashboardContext);
  const url = URL.canParse(href, base) ? new URL(href, base) : undefined;
  const site = base === undefined ? undefined : new URL(base);
  if (!url || url.protocol !== site?.protocol || url.host !== site.host) {
    return <ExternalLink href={url?.href ?? ''}>{children}</ExternalLink>;
  }
  // A note from a folder has no address on the web.
  const isOnWeb = webAddress(url.href) !== undefined;
  const onClick = (event: MouseEvent): void => {
    if (isOnWeb && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    read(url.href);
  };
  return (
    <a href={isOnWeb ? url.href : '#'} rel="noreferrer" onClick={onClick}>
      {children}
    </a>
  );
}

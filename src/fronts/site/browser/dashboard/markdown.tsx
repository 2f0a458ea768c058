import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChildren, h, type VNode } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { ExternalLink, type Parent, webAddress } from '../ui/basics.tsx';
import { Table } from '../ui/table.tsx';
import { DashboardContext } from './context.ts';

interface TreeNode {
  token: Token;
  children: TreeNode[];
}

const parser = new MarkdownIt({ linkify: true });
// `PageLink` decides what becomes a link, and lets through the `file:` address of a note.
parser.validateLink = (): boolean => true;

/** Markup in the text stays text, and an image is never fetched. */
export function Markdown({ text, pageUrl }: { text: string; pageUrl: string }): VNode {
  const base = URL.canParse(pageUrl) ? pageUrl : undefined;
  return <div class="prose">{useMemo(() => nodesOf(treeOf(parser.parse(text, {})), base), [text, base])}</div>;
}

/** markdown-it gives a flat list, in which tokens open and close. */
function treeOf(tokens: Token[]): TreeNode[] {
  const open: TreeNode[][] = [[]];
  for (const token of tokens) {
    const node = { token, children: treeOf(token.children ?? []) };
    if (token.nesting < 0) open.pop();
    else open.at(-1)?.push(node);
    if (token.nesting > 0) open.push(node.children);
  }
  return open[0] ?? [];
}

function nodesOf(tree: TreeNode[], base: string | undefined): ComponentChildren[] {
  return tree.map((node) => nodeOf(node, base));
}

function nodeOf({ token, children }: TreeNode, base: string | undefined): ComponentChildren {
  if (token.type === 'table_open') {
    const rows = children.flatMap((section) => section.children);
    const [columns = [], ...body] = rows.map((row) => row.children.map((cell) => nodesOf(cell.children, base)));
    return <Table label="Table" columns={columns} rows={body} />;
  }
  const content = nodesOf(children, base);
  if (token.hidden) return content;
  switch (token.type) {
    case 'text':
      return token.content;
    case 'softbreak':
      return '\n';
    case 'inline':
    case 'image':
      return content;
    case 'paragraph_open':
    case 'list_item_open':
      return h(token.tag, { dir: 'auto' }, content);
    case 'heading_open':
      return h(token.markup.length <= 2 ? 'h3' : 'h4', { dir: 'auto' }, content);
    case 'ordered_list_open':
      return <ol start={Number(token.attrGet('start') ?? 1)}>{content}</ol>;
    case 'fence':
    case 'code_block':
      return (
        <pre tabIndex={0}>
          <code>{token.content.trimEnd()}</code>
        </pre>
      );
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'link_open':
      return (
        <PageLink href={String(token.attrGet('href'))} base={base}>
          {content}
        </PageLink>
      );
    default:
      return token.tag ? h(token.tag, null, content) : token.content;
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

import { UserError } from '../../platform/errors.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { maskText } from '../../platform/secrets/index.ts';
import { brief } from '../../platform/text.ts';
import type { Document } from '../../search/corpus.ts';
import type { KnowledgeIndex } from '../index/indexer.ts';
import { type Article, SUMMARY } from '../index/passages.ts';
import { filledLinesOf, sectionsOf, withoutAnchors } from '../markdown/outline.ts';
import type { KnowledgeOrigin } from '../model/choices.ts';
import { DOCS_SITE, type Page, pathOf, resolveLink, siteOf } from '../model/page.ts';
import { maskPage } from '../model/page-masking.ts';
import { propertiesOf } from '../model/page-properties.ts';
import { sourceOf } from '../retrieval/results.ts';
import type { KnowledgeStore } from '../store/store.ts';

export interface Reading {
  id: string;
  title: string;
  url: string;
  origin: KnowledgeOrigin;
  category: string;
  source: string;
  mendixVersion: string;
  learnedAt?: string;
  deprecated?: true;
  /** The whole page. */
  content: string;
  /** Where in `content` the section or anchor that was asked for starts. */
  sectionStart: number;
  notices?: string[];
}

/** `ref` is a result's id or a page's address, whole or from its first slash, with or without an anchor. */
export async function readArticle(ref: string, index: KnowledgeIndex, store: KnowledgeStore): Promise<Reading> {
  const [name = '', anchor = ''] = ref.split('#');
  const { meta, key, text } = index.read((corpus) => {
    const article = findArticle(
      name,
      [...corpus.byKey.values()].filter(({ count }) => count > 0),
    );
    return {
      ...article,
      text: article.meta.origin === 'practice' ? index.passage(article, SUMMARY + 1).text : undefined,
    };
  });
  const { id, title, url, origin, category, versions } = meta;
  const about = {
    id,
    title,
    url,
    origin,
    category,
    source: sourceOf(meta),
    mendixVersion: versions.label,
    learnedAt: meta.learned?.at,
    deprecated: meta.deprecated,
  };
  if (origin === 'learned')
    return { ...about, content: maskText((await store.entries.get(id))?.content ?? ''), sectionStart: 0 };
  const [page = { markdown: text ?? '', tags: [] }] =
    text === undefined ? (await store.pages([key])).map(maskPage) : [];
  const start = anchor === '' ? 0 : startOfAnchor(page, anchor);
  return {
    ...about,
    content: withoutAnchors(page.markdown),
    sectionStart: withoutAnchors(page.markdown.slice(0, start ?? 0)).length,
    ...(start === undefined && { notices: [`The page has no anchor "${brief(anchor, 80)}", so this is its start.`] }),
  };
}

function startOfAnchor(page: Pick<Page, 'markdown' | 'tags'>, anchor: string): number | undefined {
  const isAsked = (id: string): boolean =>
    [id, encodeURIComponent(id.toWellFormed())].some((spelling) => spelling.toLowerCase() === anchor.toLowerCase());
  const section = sectionsOf(page.markdown).find((one) => isAsked(one.anchor));
  const [, line = -1] = propertiesOf(page).anchors.find(([id]) => isAsked(id)) ?? [];
  return section?.start ?? filledLinesOf(page.markdown)[line]?.start;
}

function findArticle(name: string, articles: Document<Article>[]): Document<Article> {
  const url = resolveLink(name.replace(/^docs\.mendix\.com/, ''), DOCS_SITE)?.url ?? name;
  const path = pathOf(url).toLowerCase();
  const isOnAnySite = url.startsWith(`${DOCS_SITE}/`) || url.startsWith('http://docs.mendix.com/');
  const isAliasOf = (alias: string, pageUrl: string): boolean =>
    (isOnAnySite || siteOf(pageUrl) === siteOf(url)) &&
    pathOf(resolveLink(alias, pageUrl)?.url ?? '').toLowerCase() === path;
  const found =
    articles.find(({ key, meta }) => meta.id === name || key === name || key === url) ??
    articles.find(({ key, meta }) => isOnAnySite && meta.origin === 'docs' && pathOf(key).toLowerCase() === path) ??
    articles.find(({ key, meta }) => meta.aliases?.some((alias) => isAliasOf(alias, key))) ??
    // Before a harvest, a practice is all that is known of the page that it rests on.
    articles.find(({ meta }) => meta.origin === 'practice' && meta.url === url);
  if (found) return found;

  const names = articles.map(({ key, meta }) => (meta.origin === 'docs' ? key.replace(DOCS_SITE, '') : meta.id));
  const lastSegment = path.split('/').findLast(Boolean) ?? '';
  const nearest = [
    ...nearestNames(name.startsWith('practice:') ? name : url.replace(DOCS_SITE, ''), names),
    ...nearestNames(`/${lastSegment}/`, names),
  ];
  const fix =
    nearest.length > 0
      ? `Did you mean ${[...new Set(nearest)].slice(0, 3).join(' or ')}?`
      : "Pass a search result's id or URL.";
  throw new UserError(
    `Nothing is held for "${brief(name, 200)}"; only harvested pages, practices and learned entries can be read. ${fix}`,
    { kind: 'missing' },
  );
}

import { UserError } from '../../platform/errors.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { maskText } from '../../platform/secrets/index.ts';
import { brief } from '../../platform/text.ts';
import type { Document } from '../../search/corpus.ts';
import type { KnowledgeIndex } from '../index/indexer.ts';
import { type Article, SUMMARY } from '../index/passages.ts';
import { sectionsOf, withoutAnchors } from '../markdown/outline.ts';
import type { KnowledgeOrigin } from '../model/choices.ts';
import { DOCS_SITE, pathOf, resolveLink } from '../model/page.ts';
import { maskPage } from '../model/page-masking.ts';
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
  /** The whole page. */
  content: string;
  /** Where in `content` the section that was asked for starts. */
  sectionStart: number;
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
  };
  if (origin === 'learned')
    return { ...about, content: maskText((await store.entries.get(id))?.content ?? ''), sectionStart: 0 };
  const markdown = text ?? (await store.pages([key])).map(maskPage)[0]?.markdown ?? '';
  const start =
    sectionsOf(markdown).find(
      (section) => anchor !== '' && [section.anchor, encodeURIComponent(section.anchor)].includes(anchor),
    )?.start ?? 0;
  return { ...about, content: withoutAnchors(markdown), sectionStart: withoutAnchors(markdown.slice(0, start)).length };
}

function findArticle(name: string, articles: Document<Article>[]): Document<Article> {
  const url = resolveLink(name.replace(/^docs\.mendix\.com/, ''), DOCS_SITE)?.url ?? name;
  const path = pathOf(url).toLowerCase();
  const isOnAnySite = url.startsWith(`${DOCS_SITE}/`) || url.startsWith('http://docs.mendix.com/');
  const found =
    articles.find(({ key, meta }) => meta.id === name || key === name || key === url) ??
    articles.find(({ key, meta }) => isOnAnySite && meta.origin === 'docs' && pathOf(key).toLowerCase() === path) ??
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

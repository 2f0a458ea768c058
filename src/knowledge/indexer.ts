import { setImmediate as nextTurn } from 'node:timers/promises';
import { fingerprint } from '../platform/hash.ts';
import type { ProgressListener } from '../platform/job.ts';
import type { Corpus } from '../search/corpus.ts';
import { type PassageIndex, SEGMENT_PASSAGES } from '../search/passage-index.ts';
import { type Standing, standings, TYPICAL_STANDING } from './link-graph.ts';
import { type Article, type IndexedArticle, type Passage, passagesOf, searchable } from './passages.ts';
import { indexPractice, readPracticeFiles } from './practices.ts';
import { categoryOf, urgencyOf } from './sections.ts';
import type { KnowledgeStore, PageHead } from './stores/store.ts';
import { familyOf, versionReader } from './versions.ts';

export type KnowledgeIndex = PassageIndex<Article, Passage>;

const PAGES_PER_READ = 100;

interface WantedPage {
  fingerprint: string;
  article: Article;
  linkTexts: Standing['linkTexts'];
}

/** Keeps the index equal to the store's pages and the built-in practices. Any number of processes may do so at once. */
export class Indexer {
  readonly #store: KnowledgeStore;
  readonly #index: KnowledgeIndex;
  readonly #practices = readPracticeFiles();
  readonly #practicesStamp = fingerprint(this.#practices.map((practice) => practice.fingerprint).join());
  #queue: Promise<unknown> = Promise.resolve();

  constructor(store: KnowledgeStore, index: KnowledgeIndex) {
    this.#store = store;
    this.#index = index;
  }

  /** Writes only what differs, or with `force` everything, while the old entries go on answering. */
  update(report: ProgressListener = () => {}, { force = false }: { force?: boolean } = {}): Promise<void> {
    const run = this.#queue.then(() => this.#update(report, force));
    this.#queue = run.catch(() => {});
    return run;
  }

  async #stamp(): Promise<string> {
    return `${await this.#store.revision()} ${this.#practicesStamp}`;
  }

  async #update(report: ProgressListener, force: boolean): Promise<void> {
    const stamp = await this.#stamp();
    if (stamp === this.#index.stamp && !force) return;
    const pages = wantedPages(await this.#store.pageHeads());
    const wanted = new Map([...pages].map(([url, page]) => [url, page.fingerprint]));
    for (const practice of this.#practices) wanted.set(practice.id, practice.fingerprint);
    const differing = (corpus: Corpus<Article>): string[] =>
      [...wanted.keys()].filter((key) => corpus.byKey.get(key)?.fingerprint !== wanted.get(key));
    const unwanted = (corpus: Corpus<Article>): string[] => [...corpus.byKey.keys()].filter((key) => !wanted.has(key));

    const stale = new Set(force ? wanted.keys() : this.#index.read(differing));
    const urls = [...pages.keys()].filter((url) => stale.has(url));
    let batch = this.#practices.filter(({ id }) => stale.has(id)).map(indexPractice);
    for (let done = 0; done < urls.length; done += PAGES_PER_READ) {
      report({ step: 'Indexing pages', done, total: urls.length });
      for (const page of await this.#store.pages(urls.slice(done, done + PAGES_PER_READ))) {
        const { fingerprint, article, linkTexts } = pages.get(page.url) ?? {};
        if (fingerprint && article)
          batch.push({
            key: page.url,
            fingerprint,
            meta: article,
            passages: searchable(page, passagesOf(page), linkTexts),
          });
      }
      if (passageCount(batch) >= SEGMENT_PASSAGES) {
        this.#index.write(batch);
        batch = [];
      }
      await nextTurn();
    }
    const removed = this.#index.read(unwanted);
    if (batch.length > 0 || removed.length > 0) this.#index.write(batch, removed);
    this.#index.stampIf(stamp, (corpus) => differing(corpus).length + unwanted(corpus).length === 0);
  }
}

function passageCount(articles: IndexedArticle[]): number {
  return articles.reduce((sum, { passages }) => sum + passages.length, 0);
}

/** The most urgent first. A page is indexed with what other pages say of it, so their links are in its fingerprint. */
function wantedPages(heads: PageHead[]): Map<string, WantedPage> {
  const versionsOf = versionReader(heads);
  const standingOf = standings(heads);
  const byUrgency = heads.map((head) => ({ head, urgency: urgencyOf(head.url) })).sort((a, b) => a.urgency - b.urgency);
  return new Map(
    byUrgency.map(({ head }) => {
      const { url, title } = head;
      const { linkTexts, ...standing } = standingOf.get(url) ?? { ...TYPICAL_STANDING, linkTexts: new Map() };
      const about = { category: categoryOf(url), versions: versionsOf(head), family: familyOf(url), ...standing };
      const article: Article = { id: fingerprint(url).slice(0, 10), title, url, origin: 'docs', ...about };
      return [
        url,
        { article, linkTexts, fingerprint: fingerprint(JSON.stringify([head.hash, about, [...linkTexts]])) },
      ];
    }),
  );
}

import { yieldToEventLoop } from '../../platform/event-loop.ts';
import { fingerprint } from '../../platform/hash.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { type PassageIndex, SEGMENT_PASSAGES, UNFINISHED } from '../../search/passage-index.ts';
import { goneStateReader } from '../model/gone-folders.ts';
import type { Page, PageHead } from '../model/page.ts';
import { maskHead, maskPage } from '../model/page-masking.ts';
import { categoryOf, indexingOrderOf } from '../model/sections.ts';
import { familyReader, versionReader } from '../model/versions.ts';
import type { KnowledgeStore } from '../store/store.ts';
import { entryDocument, fingerprintOfEntry, isEntryKey, keyOfEntry } from './entries.ts';
import { type LinkStats, linkStatsByUrl, TYPICAL_LINK_STATS } from './link-graph.ts';
import { type Article, factsOf, type IndexedArticle, type Passage, passagesOf, searchable } from './passages.ts';
import { practiceDocument, readPracticeFiles } from './practices.ts';

export type KnowledgeIndex = PassageIndex<Article, Passage>;

const PAGES_PER_READ = 40;
const ENTRIES_PER_WRITE = 500;

interface PlannedPage {
  fingerprint: string;
  article: Article;
  linkTexts: LinkStats['linkTexts'];
}

/** Writes the store's pages and entries, and the built-in practices, to the keyword index. Any number of processes may do so at once. */
export class Indexer {
  readonly #store: KnowledgeStore;
  readonly #index: KnowledgeIndex;
  readonly #passagesPerWrite: number;
  readonly #practices = readPracticeFiles();
  readonly #practicesState = fingerprint(this.#practices.map((practice) => practice.fingerprint).join());
  readonly #pageQueue = serialQueue();
  readonly #entryQueue = serialQueue();

  /** A server writes in smaller steps, since it answers nothing during one. */
  constructor(store: KnowledgeStore, index: KnowledgeIndex, { serving }: { serving: boolean }) {
    this.#store = store;
    this.#index = index;
    this.#passagesPerWrite = serving ? SEGMENT_PASSAGES / 4 : SEGMENT_PASSAGES;
  }

  /** How far pages and entries are indexed. It differs after any change to what can be found. */
  get checkpoints(): string {
    return `${this.#index.checkpoint('pages')} ${this.#index.checkpoint('entries')}`;
  }

  /** False for a new index, which does not even hold the practices. */
  get hasStarted(): boolean {
    return this.#index.checkpoint('pages') !== undefined;
  }

  /** Whether the pages are indexed as the store has them at this revision. */
  hasPagesOf(revision: string): boolean {
    return this.#index.checkpoint('pages') === this.#checkpointAt(revision);
  }

  /** Writes only what differs, or with `force` everything, while the old passages go on answering. */
  updatePages(report: ProgressListener = () => {}, { force = false }: { force?: boolean } = {}): Promise<void> {
    return this.#pageQueue(() => this.#updatePages(report, force));
  }

  /** Costs as much as what has changed, however many entries there are. */
  updateEntries({ force = false }: { force?: boolean } = {}): Promise<void> {
    return this.#entryQueue(() => this.#updateEntries(force));
  }

  #checkpointAt(revision: string): string {
    return `${revision} ${this.#practicesState}`;
  }

  async #updateEntries(force: boolean): Promise<void> {
    const since = force ? undefined : this.#index.checkpoint('entries') || undefined;
    const { cursor, whole, entries, removed } = await this.#store.entries.changesSince(since);
    if (cursor === since) return;
    const { stale, gone } = this.#index.read(({ byKey }) => {
      const kept = new Set(entries.map(({ id }) => keyOfEntry(id)));
      return {
        stale: entries.filter(
          (entry) => force || byKey.get(keyOfEntry(entry.id))?.fingerprint !== fingerprintOfEntry(entry),
        ),
        gone: whole
          ? [...byKey.keys()].filter((key) => isEntryKey(key) && !kept.has(key))
          : removed.map(keyOfEntry).filter((key) => byKey.has(key)),
      };
    });
    while (stale.length > ENTRIES_PER_WRITE) {
      this.#index.write(stale.splice(0, ENTRIES_PER_WRITE).map(entryDocument), [], { entries: since ?? UNFINISHED });
      await yieldToEventLoop();
    }
    this.#index.write(stale.map(entryDocument), gone, { entries: cursor });
    if (gone.length > 0) this.#index.purge(gone);
  }

  async #updatePages(report: ProgressListener, force: boolean): Promise<void> {
    const checkpoint = this.#checkpointAt(await this.#store.revision());
    if (checkpoint === this.#index.checkpoint('pages') && !force) return;
    const pages = planPages((await this.#store.pageHeads()).map(maskHead));
    const wanted = new Map([...pages].map(([url, page]) => [url, page.fingerprint]));
    for (const practice of this.#practices) wanted.set(practice.id, practice.fingerprint);
    const differing = (): string[] =>
      this.#index.read(({ byKey }) =>
        [...wanted.keys()].filter((key) => byKey.get(key)?.fingerprint !== wanted.get(key)),
      );
    const unwanted = (): string[] =>
      this.#index.read(({ byKey }) => [...byKey.keys()].filter((key) => !isEntryKey(key) && !wanted.has(key)));

    const stale = new Set(force ? wanted.keys() : differing());
    const urls = [...pages.keys()].filter((url) => stale.has(url));
    let batch = this.#practices.filter(({ id }) => stale.has(id)).map(practiceDocument);
    for (let done = 0; done < urls.length; done += PAGES_PER_READ) {
      report({ step: 'Indexing pages', done, total: urls.length });
      const read = await this.#store.pages(urls.slice(done, done + PAGES_PER_READ));
      batch.push(...read.flatMap((page) => pageDocument(maskPage(page), pages.get(page.url))));
      if (batch.reduce((sum, { passages }) => sum + passages.length, 0) >= this.#passagesPerWrite) {
        this.#index.write(batch, [], { pages: UNFINISHED });
        batch = [];
      }
      await yieldToEventLoop();
    }
    this.#index.write(batch, unwanted(), { pages: checkpoint });
    // A process that read the store earlier may have written in between.
    if (differing().length + unwanted().length > 0) this.#index.write([], [], { pages: UNFINISHED });
  }
}

function pageDocument(page: Page, wanted: PlannedPage | undefined): IndexedArticle[] {
  if (!wanted) return [];
  const { fingerprint, article, linkTexts } = wanted;
  return [
    {
      key: page.url,
      fingerprint,
      meta: { ...article, ...factsOf(page) },
      passages: searchable(page, passagesOf(page), linkTexts),
    },
  ];
}

function serialQueue(): (work: () => Promise<void>) => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  return (work): Promise<void> => {
    const run = last.then(work);
    last = run.catch(() => {});
    return run;
  };
}

/** In indexing order. A page is indexed with what other pages say of it, so their links are in its fingerprint. */
function planPages(heads: PageHead[]): Map<string, PlannedPage> {
  const versionsOf = versionReader(heads);
  const familyOf = familyReader(heads);
  const goneStateOf = goneStateReader(heads);
  const linkStats = linkStatsByUrl(heads);
  const inOrder = heads.map((head) => ({ head, order: indexingOrderOf(head.url) })).sort((a, b) => a.order - b.order);
  return new Map(
    inOrder.map(({ head }) => {
      const { url, title } = head;
      const { linkTexts, ...popularity } = linkStats.get(url) ?? { ...TYPICAL_LINK_STATS, linkTexts: new Map() };
      const about = {
        category: categoryOf(url),
        versions: versionsOf(head),
        family: familyOf(url),
        gone: goneStateOf(head),
        ...popularity,
      };
      const article: Article = { id: fingerprint(url).slice(0, 10), title, url, origin: 'docs', ...about };
      return [
        url,
        { article, linkTexts, fingerprint: fingerprint(JSON.stringify([head.hash, about, [...linkTexts]])) },
      ];
    }),
  );
}

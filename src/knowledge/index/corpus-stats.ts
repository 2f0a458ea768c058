import { LRUCache } from 'lru-cache';
import type { Corpus, Document } from '../../search/corpus.ts';
import type { Release } from '../model/release-notes.ts';
import { compareVersions } from '../model/versions.ts';
import type { Article } from './passages.ts';

export interface HeldRelease extends Release {
  article: Document<Article>;
}

/** Lists and counts derived from the indexed articles, kept until the corpus changes. */
export class CorpusStats {
  readonly articles: Document<Article>[];
  /** For each document's number, the number of its family. */
  readonly familyOf: Int32Array;
  /** The copies of each page, newest first. */
  readonly families: Document<Article>[][];
  /** The majors that the documentation is held for, ascending. */
  readonly majors: number[];
  /** Studio Pro's, newest first. */
  readonly releases: HeldRelease[];
  readonly categories: string[];
  readonly pageCount: number;
  readonly hasEntries: boolean;
  readonly corpus: Corpus<Article>;
  readonly #segmentCount: number;
  readonly #priors = new LRUCache<string, Float32Array>({ max: 16 });

  constructor(corpus: Corpus<Article>) {
    this.corpus = corpus;
    this.#segmentCount = corpus.segments.length;
    this.articles = [...corpus.byKey.values()].filter(({ count }) => count > 0);
    const families = new Map<string, Document<Article>[]>();
    for (const article of this.articles)
      families.set(article.meta.family, [...(families.get(article.meta.family) ?? []), article]);
    const lastMajor = ({ meta }: Document<Article>): number => meta.versions.to ?? 999;
    this.families = [...families.values()].map((copies) => copies.sort((a, b) => lastMajor(b) - lastMajor(a)));
    this.familyOf = new Int32Array(corpus.documents.length);
    for (const [family, copies] of this.families.entries())
      for (const { number } of copies) this.familyOf[number] = family;

    const pages = this.articles.map(({ meta }) => meta).filter(({ origin }) => origin === 'docs');
    this.hasEntries = this.articles.some(({ meta }) => meta.origin === 'learned');
    this.pageCount = pages.length;
    this.majors = [...new Set(pages.flatMap(({ versions }) => versions.to ?? []))].sort((a, b) => a - b);
    this.releases = this.articles
      .flatMap((article) => (article.meta.releases ?? []).map((release) => ({ ...release, article })))
      .sort((a, b) => compareVersions(b.version, a.version));
    this.categories = [...new Set(this.articles.map(({ meta }) => meta.category))].sort();
  }

  /** `priorOf` for each document's number, and NaN in the gaps. Most questions share a few keys. */
  priors(key: string, priorOf: (article: Article) => number): Float32Array {
    const priors =
      this.#priors.get(key) ??
      Float32Array.from(this.corpus.documents, (document) => (document ? priorOf(document.meta) : Number.NaN));
    this.#priors.set(key, priors);
    return priors;
  }

  isFor(corpus: Corpus<Article>): boolean {
    return corpus === this.corpus && corpus.segments.length === this.#segmentCount;
  }
}

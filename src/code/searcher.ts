import { join } from 'node:path';
import { messageOf } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import type { Corpus } from '../search/corpus.ts';
import { globMatcher, isAppFile } from './discovery/scope.ts';
import { readSource } from './discovery/source.ts';
import type { Entry } from './documents.ts';
import { elementFingerprint, fingerprintOf, type Stores } from './indexer.ts';
import { folderOf, languageOf } from './languages.ts';
import { type Candidate, findCandidates } from './ranking/candidates.ts';
import { parseQuestion, type Question } from './ranking/question.ts';
import { sharesFor } from './ranking/roles.ts';
import type { Scored } from './ranking/scoring.ts';
import type { CodeSettings } from './settings.ts';
import type { CodeVectors } from './vectors.ts';

export interface SearchRequest {
  query: string;
  limit?: number;
  /** Results to pass over first. */
  offset?: number;
  /** A glob. */
  path?: string;
}

export interface Hit {
  path: string;
  startLine: number;
  endLine: number;
  content: string;
  score: number;
  language: string;
  symbols: string[];
  /** The line that has most of the query's words. */
  bestLine: number;
  /** For a hit in a Mendix model. Its lines are then those of the element's text. */
  element?: string;
  kind?: string;
}

export interface Gathered {
  question: Question;
  candidates: Candidate[];
  hasVectors: boolean;
}

const MODULE_FOLDER = /^(.*?)\/?(?:javasource|javascriptsource|themesource)\/([^/]+)\//;

/** Finds the chunks that may answer a query, and checks results against the files. */
export class Searcher {
  readonly #stores: Stores;
  readonly #vectors: CodeVectors | undefined;
  #marketplace: { corpus: Corpus<Entry>; writes: number; entries: Set<Entry> } | undefined;

  constructor(stores: Stores, vectors: CodeVectors | undefined) {
    this.#stores = stores;
    this.#vectors = vectors;
  }

  async gather({ query, path }: SearchRequest, wanted: number, settings: CodeSettings): Promise<Gathered> {
    const { index } = this.#stores;
    const vector = settings.semanticWeight > 0 ? await this.#embed(query) : undefined;
    const matches = path ? globMatcher([path, ...(path.startsWith('!') ? ['**'] : [])]) : undefined;
    const shareOfRole = sharesFor(query);
    return index.read((corpus) => {
      const question = parseQuestion(query, corpus);
      const similarities = vector && this.#vectors?.similarities(corpus, vector);
      const marketplace = this.#marketplaceCode(corpus);
      const shareOf = (entry: Entry): number => {
        if (matches && !matches(entry.path) && !(entry.element && matches(entry.element.name))) return 0;
        return shareOfRole(entry.role) * (marketplace.size > 0 && marketplace.has(entry) ? shareOfRole('marketplace') : 1);
      };
      const candidates = findCandidates(index, corpus, { question, similarities, shareOf, wanted });
      return { question, candidates, hasVectors: similarities !== undefined };
    });
  }

  /** The paths among these results that no longer hold what was indexed. */
  async stalePaths(results: Scored[], settings: CodeSettings): Promise<string[]> {
    const { root, readModel } = this.#stores;
    const stale: string[] = [];
    const documents = [...new Set(results.map(({ document }) => document))];
    for (const path of new Set(documents.map(({ meta }) => meta.path))) {
      const file = join(root, path);
      const elements = isAppFile(path) ? await readModel(file).catch(() => []) : [];
      const fingerprintNow = ({ element }: Entry): string | undefined => {
        if (element) {
          const now = elements.find(({ qualifiedName, kind }) => qualifiedName === element.name && kind === element.kind);
          return now && elementFingerprint(now, now.text(), settings);
        }
        const source = readSource(file, settings.maxFileSize);
        return source.skipped ? undefined : fingerprintOf(source.hash, settings);
      };
      if (documents.some(({ meta, fingerprint }) => meta.path === path && fingerprintNow(meta) !== fingerprint))
        stale.push(path);
    }
    return stale;
  }

  async #embed(query: string): Promise<Float32Array | undefined> {
    try {
      return this.#vectors?.embedder.isReady() ? await this.#vectors.embedder.embedQuery(query) : undefined;
    } catch (error) {
      log('warn', `This search uses keywords alone: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** The Java, JavaScript and styles that came with an app's Marketplace modules. */
  #marketplaceCode(corpus: Corpus<Entry>): Set<Entry> {
    const writes = corpus.segments.length;
    if (this.#marketplace?.corpus === corpus && this.#marketplace.writes === writes) return this.#marketplace.entries;
    const all = [...corpus.byKey.values()].map(({ meta }) => meta);
    const modules = new Set(
      all.flatMap(({ path, marketplace }) => marketplace?.map((name) => `${folderOf(path)}:${name}`) ?? []),
    );
    const isMarketplace = ({ path }: Entry): boolean =>
      modules.has(MODULE_FOLDER.exec(path)?.slice(1).join(':').replace(/[^:]*$/, (name) => name.toLowerCase()) ?? '');
    this.#marketplace = { corpus, writes, entries: new Set(modules.size > 0 ? all.filter(isMarketplace) : []) };
    return this.#marketplace.entries;
  }
}

export function hitOf({ document: { meta }, chunk, score }: Scored, { stems, text }: Question): Hit {
  const { startLine, endLine, symbols } = chunk;
  const worth = chunk.text.split('\n').map((line) => {
    const lower = line.toLowerCase();
    return [...stems].reduce((sum, [stem, share]) => sum + (lower.includes(stem) ? share : 0), Number(line.includes(text)));
  });
  return {
    path: meta.path,
    startLine,
    endLine,
    content: chunk.text,
    score: Math.round(score * 1000) / 1000,
    language: meta.element ? 'text' : languageOf(meta.path),
    symbols,
    bestLine: startLine + worth.indexOf(Math.max(...worth)),
    ...(meta.element && { element: meta.element.name, kind: meta.element.kind }),
  };
}

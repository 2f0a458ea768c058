import { join } from 'node:path';
import { plainWords } from '../embedding/token-table.ts';
import type { Document } from '../search/corpus.ts';
import { censusOf } from './census.ts';
import { isAppFile } from './discovery/scope.ts';
import { readSource } from './discovery/source.ts';
import type { Entry } from './documents.ts';
import { pathFilter } from './globs.ts';
import { elementFingerprint, fingerprintOf, type Stores } from './indexer.ts';
import { languageOf } from './languages.ts';
import type { CodeVectors } from './meaning/vectors.ts';
import { findCandidates } from './ranking/candidates.ts';
import { parseQuestion, type Question } from './ranking/question.ts';
import { sharesFor } from './ranking/roles.ts';
import type { Gathered, Scored } from './ranking/scoring.ts';
import type { CodeSettings } from './settings.ts';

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

/** It means nothing but itself: when no file has it, what merely sounds like it is no answer. */
const IDENTIFIER = /^(?=\w+$)\w+?(_|[a-z][A-Z]|\d)/;

/** Finds the chunks that may answer a query, and checks results against the files. */
export class Searcher {
  readonly #stores: Stores;
  readonly #vectors: CodeVectors | undefined;

  constructor(stores: Stores, vectors: CodeVectors | undefined) {
    this.#stores = stores;
    this.#vectors = vectors;
  }

  async gather({ query, path }: SearchRequest, wanted: number, settings: CodeSettings): Promise<Gathered> {
    const { index, root } = this.#stores;
    const hasMeaning = settings.semanticWeight > 0 && plainWords(query).length > 0 && !IDENTIFIER.test(query);
    const compare = hasMeaning ? await this.#vectors?.compareWith(query) : undefined;
    const matches = path ? pathFilter(path, root) : undefined;
    const shares = sharesFor(query);
    return index.read((corpus) => {
      const question = parseQuestion(query, corpus);
      const similarities = compare?.(corpus);
      const { standing } = censusOf(corpus);
      const shareOf = ({ meta, number }: Document<Entry>): number => {
        if (matches && !matches(meta.path) && !(meta.element && matches(meta.element.name))) return 0;
        return (
          shares[meta.role] * shares[meta.element?.fromMarketplace ? 'marketplace' : (standing[number] ?? 'source')]
        );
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
          const now = elements.find(
            ({ qualifiedName, kind }) => qualifiedName === element.name && kind === element.kind,
          );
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
}

export function hitOf({ document: { meta }, chunk, score }: Scored, { stems, text }: Question): Hit {
  const { startLine, endLine, symbols } = chunk;
  const matches = chunk.text.split('\n').map((line) => {
    const lower = line.toLowerCase();
    return stems.reduce(
      (sum, { stem, worth }) => sum + (lower.includes(stem) ? worth : 0),
      Number(line.includes(text)),
    );
  });
  return {
    path: meta.path,
    startLine,
    endLine,
    content: chunk.text,
    score: Math.round(score * 1000) / 1000,
    language: meta.element ? 'text' : languageOf(meta.path),
    symbols,
    bestLine: startLine + matches.indexOf(Math.max(...matches)),
    ...(meta.element && { element: meta.element.name, kind: meta.element.kind }),
  };
}

import { join } from 'node:path';
import { plainWords } from '../../embedding/token-table.ts';
import type { Document } from '../../search/corpus.ts';
import type { DocumentMeta } from '../index/document-meta.ts';
import type { CodeEmbeddings } from '../index/embeddings.ts';
import { elementFingerprint, fingerprintOf, type IndexParts } from '../index/index-run.ts';
import { priorsFor } from '../index/roles.ts';
import { workspaceStatsOf } from '../index/workspace-stats.ts';
import { pathMatcher } from '../sources/globs.ts';
import { isAppFile } from '../sources/path-filter.ts';
import type { CodeSettings } from '../sources/settings.ts';
import { readSource } from '../sources/source-file.ts';
import { findCandidates } from './candidates.ts';
import { scorerFor } from './query-embedding.ts';
import { parseQuestion, type Question } from './question.ts';
import type { Retrieved, Scored } from './scoring.ts';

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
  /** A language code: the hit is among the element's texts in that language, and its lines count those. */
  translation?: string;
}

/** An identifier is searched by keywords alone: when no file has it, what merely sounds like it is no answer. */
const IDENTIFIER = /^(?=\w+$)\w+?(_|[a-z][A-Z]|\d)/;

/** Finds the chunks that may answer a query, and checks results against the files. */
export class CodeSearcher {
  readonly #parts: IndexParts;
  readonly #embeddings: CodeEmbeddings | undefined;

  constructor(parts: IndexParts, embeddings: CodeEmbeddings | undefined) {
    this.#parts = parts;
    this.#embeddings = embeddings;
  }

  async retrieve({ query, path }: SearchRequest, wanted: number, settings: CodeSettings): Promise<Retrieved> {
    const { index, root } = this.#parts;
    const usesVectors = settings.semanticWeight > 0 && plainWords(query).length > 0 && !IDENTIFIER.test(query);
    const scorer = usesVectors && this.#embeddings ? await scorerFor(query, index, this.#embeddings) : undefined;
    const matches = path ? pathMatcher(path, root) : undefined;
    const priors = priorsFor(query);
    return index.read((corpus) => {
      const question = parseQuestion(query, corpus);
      const similarities = scorer?.(corpus);
      const { derivedRoles } = workspaceStatsOf(corpus);
      const priorOf = ({ meta, number }: Document<DocumentMeta>): number => {
        if (matches && !matches(meta.path) && !(meta.element && matches(meta.element.name))) return 0;
        return (
          priors[meta.role] * priors[meta.element?.fromMarketplace ? 'marketplace' : (derivedRoles[number] ?? 'source')]
        );
      };
      const candidates = findCandidates(index, corpus, { question, similarities, priorOf, wanted });
      return { question, candidates, hasVectors: similarities !== undefined };
    });
  }

  /** The paths among these results that no longer hold what was indexed. */
  async stalePaths(results: Scored[], settings: CodeSettings): Promise<string[]> {
    const { root, readAppModel } = this.#parts;
    const stale: string[] = [];
    const documents = [...new Set(results.map(({ document }) => document))];
    for (const path of new Set(documents.map(({ meta }) => meta.path))) {
      const file = join(root, path);
      const elements = isAppFile(path) ? await readAppModel(file).catch(() => []) : [];
      const fingerprintNow = ({ element }: DocumentMeta): string | undefined => {
        if (element) {
          const now = elements.find(
            ({ qualifiedName, kind }) => qualifiedName === element.name && kind === element.kind,
          );
          return now && elementFingerprint(now, now.content(), settings);
        }
        const source = readSource(file, settings);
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
      (sum, { stem, weight }) => sum + (lower.includes(stem) ? weight : 0),
      Number(line.includes(text)),
    );
  });
  return {
    path: meta.path,
    startLine,
    endLine,
    content: chunk.text,
    score: Math.round(score * 1000) / 1000,
    language: meta.language,
    symbols,
    bestLine: startLine + matches.indexOf(Math.max(...matches)),
    ...(meta.element && { element: meta.element.name, kind: meta.element.kind }),
    ...(chunk.translation && { translation: chunk.translation }),
  };
}

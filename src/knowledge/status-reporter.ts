import { Deadline } from '../platform/deadline.ts';
import type { Settings } from '../platform/settings.ts';
import { statusWithoutEmbeddings } from '../search/vectors/status.ts';
import type { CorpusStats } from './index/corpus-stats.ts';
import type { KnowledgeEmbeddings } from './index/embeddings.ts';
import { countEntries } from './index/entry-counts.ts';
import type { KnowledgeOrigin } from './model/choices.ts';
import type { KnowledgeCounts, KnowledgeStatus, Readiness } from './model/status.ts';
import type { HarvestRunner } from './sources/harvest/harvest-runner.ts';
import type { KnowledgeStore } from './store/store.ts';
import { maskedHarvest } from './usage/mask.ts';

export interface StatusParts {
  settings: Settings;
  store: KnowledgeStore;
  embeddings: KnowledgeEmbeddings | undefined;
  harvests: HarvestRunner;
}

/** Puts together what `status` and `/health` say of the store, the index, the vectors and the harvests. */
export class StatusReporter {
  readonly #parts: StatusParts;

  constructor(parts: StatusParts) {
    this.#parts = parts;
  }

  async status(stats: CorpusStats): Promise<KnowledgeStatus> {
    const { store, embeddings } = this.#parts;
    await Promise.all([embeddings?.probe(new Deadline('answer')), store.team?.refresh()]);
    return {
      ...this.counts(stats),
      ...(await countEntries(store.entries, stats)),
      damage: store.file?.damage(),
      passages: stats.corpus.passageCount,
      words: stats.corpus.wordCount,
      mendixVersions: stats.majors,
      categories: stats.categories,
      harvest: await this.#harvestStatus(),
    };
  }

  counts(stats: CorpusStats): KnowledgeCounts {
    const { store, embeddings } = this.#parts;
    const count = (origin: KnowledgeOrigin): number =>
      stats.articles.filter(({ meta }) => meta.origin === origin).length;
    return {
      store: store.kind,
      readOnly: store.team?.readOnly,
      pages: stats.pageCount,
      practices: count('practice'),
      learned: count('learned'),
      vectors: embeddings?.status(stats.corpus) ?? statusWithoutEmbeddings(stats.corpus.passageCount),
    };
  }

  async #harvestStatus(): Promise<KnowledgeStatus['harvest']> {
    const { store, harvests, settings } = this.#parts;
    const [records, nextAt] = [await store.harvests(), await harvests.nextDueAt()];
    return {
      running: harvests.running !== undefined || (await store.harvestLease.isHeld()),
      progress: harvests.running?.progress,
      last: records[0] && maskedHarvest(records[0]),
      count: records.length,
      nextAt: nextAt === undefined ? null : new Date(Math.max(nextAt, Date.now())).toISOString(),
      intervalDays: settings.harvestIntervalDays,
    };
  }
}

export function servicesDown({ vectors }: KnowledgeCounts): Readiness['down'] {
  const { serviceError, providerError, modelReady, error } = vectors;
  const isEmbedderDown = providerError !== undefined || (!modelReady && error !== undefined);
  return [...(serviceError ? ['vectors' as const] : []), ...(isEmbedderDown ? ['embedder' as const] : [])];
}

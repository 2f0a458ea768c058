import type { Progress } from '../../platform/job.ts';
import type { VectorStatus } from '../../search/vectors/status.ts';
import type { HarvestRecord } from './harvest-report.ts';

export type Part = 'store' | 'vectors' | 'embedder';

export interface Readiness {
  /** Undefined until the index has been built. */
  counts: KnowledgeCounts | undefined;
  down: Part[];
}

export interface KnowledgeCounts {
  store: string;
  /** Why nothing can be written, if that is so. */
  readOnly?: string;
  pages: number;
  practices: number;
  learned: number;
  vectors: VectorStatus;
}

export interface EntryCounts {
  /** Unchanged for so long that they are worth checking again. */
  stale: number;
  /** The store holds them with a secret, in their text or their history. */
  withSecrets: number;
  /** Their date of change lies in the future. */
  datedAhead: number;
}

export interface KnowledgeStatus extends KnowledgeCounts, EntryCounts {
  /** What is damaged in the store, with the fix. */
  damage?: string;
  passages: number;
  words: number;
  /** The majors that the documentation is held for. */
  mendixVersions: number[];
  categories: string[];
  harvest: {
    running: boolean;
    progress?: Progress;
    last?: HarvestRecord;
    count: number;
    /** Null when servers do not harvest by themselves. */
    nextAt: string | null;
    intervalDays: number;
  };
}

/** One sentence on why search runs on keywords alone or on part of the vectors; undefined when all are there. */
export function vectorShortfall(
  { model, provider, modelReady, embedded, total, running, error, serviceError }: VectorStatus,
  { isUsed = true }: { isUsed?: boolean } = {},
): string | undefined {
  if (model === null) return 'Keywords only: embeddings are switched off (MXPERT_EMBEDDINGS).';
  if (error !== undefined && embedded < total)
    return `${isUsed && modelReady && embedded > 0 ? 'Vectors are incomplete' : 'Keywords only'}: ${error}`;
  const idle = serviceError ? 'the rest is out of reach' : '`mxpert reindex` makes the rest';
  const next = running ? 'the rest is being embedded' : idle;
  if (!modelReady && provider === 'local')
    return `Keywords only: there is no model yet; ${running ? 'it is being downloaded' : '`mxpert reindex` downloads it'}.`;
  return embedded < total
    ? `${isUsed ? '' : 'Keywords only. '}Vectors cover ${Math.floor((100 * embedded) / total)}% of the passages; ${next}.`
    : undefined;
}

/** What is amiss with the services, where `vectorShortfall` has not said it. */
export function serviceNotices({ standIn, serviceError, error, embedded, total }: VectorStatus): string[] {
  const isCovered = serviceError !== undefined && embedded === total;
  const copy = `Using this machine's copy of the vectors; new ones catch up later. ${serviceError}`;
  return [standIn, isCovered ? copy : serviceError !== error && serviceError].flatMap((notice) => notice || []);
}

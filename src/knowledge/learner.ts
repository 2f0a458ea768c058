import { Deadline } from '../platform/deadline.ts';
import { messageOf, UserError } from '../platform/errors.ts';
import { yieldToEventLoop } from '../platform/event-loop.ts';
import { numericFingerprint } from '../platform/hash.ts';
import { log } from '../platform/log.ts';
import { maskText } from '../platform/secrets/index.ts';
import type { KnowledgeEmbeddings } from './index/embeddings.ts';
import { entryDocument, keyOfEntry } from './index/entries.ts';
import type { Indexer, KnowledgeIndex } from './index/indexer.ts';
import type { Entry } from './model/entry.ts';
import { type EntryQuality, qualityOfEntry } from './model/entry-quality.ts';
import { maskEntry, type SecretPlace } from './model/entry-secrets.ts';
import { type SimilarEntry, SimilarEntryFinder } from './retrieval/similar-entries.ts';
import { EntryWriter, noSuchEntry, type Written } from './sources/entries/entry-writer.ts';
import type { Submission } from './sources/entries/submission.ts';
import type { KnowledgeStore } from './store/store.ts';
import { questionsQuoting, questionsSince } from './usage/quoting-questions.ts';

export interface Learned {
  success: true;
  id: string;
  title: string;
  /** It was there already, and `id` is the existing entry's. */
  duplicate: boolean;
  /** 1 for a new entry, one more for each replacement. */
  version: number;
  similar: SimilarEntry[];
  qualityScore: number;
  qualityReasons: EntryQuality['reasons'];
  vectorIndexed: boolean;
  /** The secrets that were masked before it was stored. */
  masked?: SecretPlace[];
  /** The id of the entry that was corrected, when this one said the corrected text already. */
  retired?: string;
  /** It was changed in two places. Says which text stands. */
  conflict?: string;
  /** The entry has been corrected since it said what was handed in, and stays as it is. */
  outdated?: true;
}

/** Learns and forgets entries: `EntryWriter` stores one, then `Indexer` and `EmbeddingIndex` take it as they take a page. */
export class Learner {
  readonly #store: KnowledgeStore;
  readonly #writer: EntryWriter;
  readonly #index: KnowledgeIndex;
  readonly #indexer: Indexer;
  readonly #embeddings: KnowledgeEmbeddings | undefined;
  readonly #similarEntries: SimilarEntryFinder;

  constructor(
    store: KnowledgeStore,
    index: KnowledgeIndex,
    indexer: Indexer,
    embeddings: KnowledgeEmbeddings | undefined,
  ) {
    this.#store = store;
    this.#writer = new EntryWriter(store.entries);
    this.#index = index;
    this.#indexer = indexer;
    this.#embeddings = embeddings;
    this.#similarEntries = new SimilarEntryFinder(index);
  }

  /** An outcome for each submission. A fault of one entry is its outcome; a fault of the store is thrown. */
  async learn(submissions: Submission[]): Promise<(Learned | UserError)[]> {
    const saved: (Written | UserError)[] = [];
    for (const one of submissions) {
      saved.push(await this.#writer.write(one));
      await yieldToEventLoop();
    }
    this.#store.file?.flush();
    const isIndexed = await this.#updateIndex();
    const stored = isIndexed ? saved.flatMap((one) => (one instanceof UserError ? [] : one)) : [];
    const deadline = new Deadline('answer');
    const keys = stored.map(({ entry }) => keyOfEntry(entry.id));
    const isEmbedded = keys.length > 0 && (await this.#embeddings?.embedNow(keys, deadline)) === true;
    await this.#embeddings?.dropUnusedFromReplica(stored.flatMap(replacedTextHashesOf), deadline);
    const outcomes: (Learned | UserError)[] = [];
    for (const one of saved) {
      outcomes.push(one instanceof UserError ? one : this.#describe(one, isIndexed, isEmbedded));
      await yieldToEventLoop();
    }
    return outcomes;
  }

  /** Removes an entry from the store, the index and the stored questions, and returns it masked. */
  async forget(id: string): Promise<Entry> {
    const { entries, usage, file } = this.#store;
    const entry = await entries.remove(id.toLowerCase());
    if (!entry) throw noSuchEntry(id);
    try {
      const isIndexed = await this.#updateIndex();
      const questions = await questionsSince(entry, usage);
      const quoting = this.#index.read((corpus) => questionsQuoting(entry, questions, corpus));
      if (quoting.length > 0) await usage.removeQuestions(quoting.map(({ key }) => key));
      if (isIndexed) await this.#embeddings?.dropUnusedFromReplica(textHashesOf(entry), new Deadline('answer'));
    } finally {
      file?.scrub();
    }
    return maskEntry(entry);
  }

  /** The entry is safe in the store by now, so a failure here is no failure to learn: the next search catches up. */
  async #updateIndex(): Promise<boolean> {
    try {
      await this.#indexer.updateEntries();
      return true;
    } catch (error) {
      log('warn', `The change is stored, but not indexed yet: ${messageOf(error)}`);
      return false;
    }
  }

  #describe(
    { entry, duplicate, masked = [], retired, conflict, outdated }: Written,
    isIndexed: boolean,
    isEmbedded: boolean,
  ): Learned {
    const { id, title, history } = entry;
    const { score, reasons } = qualityOfEntry(entry);
    const similar =
      isIndexed && !duplicate
        ? this.#similarEntries.find(keyOfEntry(id), isEmbedded ? this.#embeddings : undefined)
        : [];
    return {
      success: true,
      id,
      title: maskText(title),
      duplicate,
      version: history.length + 1,
      similar,
      qualityScore: score,
      qualityReasons: reasons,
      vectorIndexed: isEmbedded,
      ...(masked.length > 0 && { masked }),
      ...(retired && { retired: retired.id }),
      ...(conflict && { conflict }),
      ...(outdated && { outdated }),
    };
  }
}

function textHashesOf(entry: Entry): number[] {
  return entryDocument({ ...entry, history: [] }).passages.map(({ embedded }) => numericFingerprint(embedded));
}

function replacedTextHashesOf({ entry, retired }: Written): number[] {
  const replaced = retired ? [retired] : entry.history.slice(-1);
  return replaced.flatMap((earlier) => textHashesOf({ ...entry, ...earlier }));
}

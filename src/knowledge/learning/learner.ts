import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, UserError } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { brief } from '../../platform/text.ts';
import type { Indexer, KnowledgeIndex } from '../indexer.ts';
import { SUMMARY } from '../passages.ts';
import type { Semantics } from '../semantics.ts';
import type { EntryStore, SavedEntry } from '../stores/store.ts';
import { contentHashOf, type Entry, type EntryText, type Submission, textOf } from './entry.ts';
import { indexEntry, keyOfEntry } from './entry-index.ts';
import { type EntryQuality, qualityOfEntry, rated } from './entry-quality.ts';
import { type Neighbour, NeighbourFinder } from './neighbours.ts';

export interface Learned {
  success: true;
  id: string;
  title: string;
  /** It was there already, and `id` is the existing entry's. */
  duplicate: boolean;
  /** 1 for a new entry, one more for each replacement. */
  version: number;
  similar: Neighbour[];
  qualityScore: number;
  qualityReasons: EntryQuality['reasons'];
  vectorIndexed: boolean;
}

/** Stores what a team learns, and has it indexed before it says so. */
export class Learner {
  readonly #store: EntryStore;
  readonly #indexer: Indexer;
  readonly #semantics: Semantics | undefined;
  readonly #neighbours: NeighbourFinder;

  constructor(store: EntryStore, index: KnowledgeIndex, indexer: Indexer, semantics: Semantics | undefined) {
    this.#store = store;
    this.#indexer = indexer;
    this.#semantics = semantics;
    this.#neighbours = new NeighbourFinder(index);
  }

  /** An outcome for each submission. A fault of one entry is its outcome; a fault of the store is thrown. */
  async learn(submissions: Submission[]): Promise<(Learned | UserError)[]> {
    const saved: (SavedEntry | UserError)[] = [];
    for (const one of submissions) {
      saved.push(await this.#save(one));
      // A store on disk never waits, and a server must go on answering.
      if (submissions.length > 1) await nextTurn();
    }
    const isIndexed = await this.#index();
    const stored = isIndexed ? saved.flatMap((one) => (one instanceof UserError ? [] : one.entry)) : [];
    const vectors = stored.length > 0 ? await this.#semantics?.embedNow(stored.flatMap(textsOf)) : undefined;
    await this.#semantics?.drop(stored.flatMap(replacedTextsOf));
    const outcomes: (Learned | UserError)[] = [];
    for (const one of saved) {
      outcomes.push(one instanceof UserError ? one : this.#describe(one, isIndexed, vectors));
      if (saved.length > 1) await nextTurn();
    }
    return outcomes;
  }

  async forget(id: string): Promise<Entry> {
    const entry = await this.#store.remove(id);
    if (!entry) throw noSuchEntry(id);
    if (await this.#index()) await this.#semantics?.drop(textsOf(entry));
    return entry;
  }

  async #save(one: Submission): Promise<SavedEntry | UserError> {
    const now = new Date().toISOString();
    const { id = randomUUID(), created_at = now, updated_at = created_at, usage_count = 0, history = [] } = one;
    const entry = rated({ id, ...textOf(one), created_at, updated_at, usage_count, history });
    if (one.replaces === null) return (await this.#mergeWithOwnVersion(one)) ?? this.#store.add(entry);
    return (
      (await this.#store.replace({ ...entry, id: one.replaces.trim(), updated_at: now })) ?? noSuchEntry(one.replaces)
    );
  }

  /** An exported entry may meet an earlier or a later version of itself. The later one stands. */
  async #mergeWithOwnVersion(one: Submission): Promise<SavedEntry | undefined> {
    const held = one.id === undefined ? undefined : await this.#store.get(one.id);
    if (!held) return undefined;
    const isIn = (text: EntryText, versions: EntryText[]): boolean =>
      versions.some((version) => contentHashOf(version) === contentHashOf(text));
    const history = one.history ?? [];
    if (history.length <= held.history.length || !isIn(held, history))
      return isIn(one, held.history) ? { entry: held, duplicate: true } : undefined;
    let saved: SavedEntry | undefined;
    for (const { updated_at = new Date().toISOString(), ...version } of [
      ...history.slice(held.history.length + 1),
      one,
    ]) {
      saved = await this.#store.replace(rated({ ...held, ...textOf(version), updated_at }));
    }
    return saved;
  }

  /** The entry is safe in the store by now, so a failure here is no failure to learn: the next search catches up. */
  async #index(): Promise<boolean> {
    try {
      await this.#indexer.updateEntries();
      return true;
    } catch (error) {
      log('warn', `The change is stored, but not indexed yet: ${messageOf(error)}`);
      return false;
    }
  }

  #describe(
    { entry, duplicate }: SavedEntry,
    isIndexed: boolean,
    vectors: Map<string, Float32Array> | undefined,
  ): Learned {
    const { id, title, history } = entry;
    const { score, reasons } = qualityOfEntry(entry);
    const vector = vectors?.get(textsOf(entry)[SUMMARY + 1] ?? '');
    const space = this.#semantics?.space;
    const meaning = vector && space && { vector, vectors: space.vectors, isCalibrated: !this.#semantics?.remote };
    const similar = isIndexed && !duplicate ? this.#neighbours.find(keyOfEntry(id), meaning) : [];
    return {
      success: true,
      id,
      title,
      duplicate,
      version: history.length + 1,
      similar,
      qualityScore: score,
      qualityReasons: reasons,
      vectorIndexed: meaning !== undefined,
    };
  }
}

function textsOf(entry: Entry): string[] {
  return indexEntry(entry).passages.map(({ embedded }) => embedded);
}

function replacedTextsOf(entry: Entry): string[] {
  return entry.history.slice(-1).flatMap((earlier) => textsOf({ ...entry, ...earlier }));
}

function noSuchEntry(id: string): UserError {
  return new UserError(
    `No learned entry has the id "${brief(id)}". Ids come from search results and from \`mxpert entries\`.`,
    { kind: 'missing' },
  );
}

import { randomUUID } from 'node:crypto';
import { UserError } from '../../../platform/errors.ts';
import { fingerprint } from '../../../platform/hash.ts';
import { MASK } from '../../../platform/secrets/secret.ts';
import { brief } from '../../../platform/text.ts';
import {
  contentHashOf,
  type EarlierVersion,
  EMPTY_TEXT,
  type Entry,
  type EntryText,
  textOf,
  versionOf,
  withChanges,
} from '../../model/entry.ts';
import { rated } from '../../model/entry-quality.ts';
import { maskEntry, type SecretPlace, secretsIn } from '../../model/entry-secrets.ts';
import type { EntryStore, SavedEntry } from '../../store/store.ts';
import { isInHistory, mergedHistory, relationOf, saysTheSame } from './history.ts';
import type { EntryFile, Submission } from './submission.ts';

export interface Written extends SavedEntry {
  /** The entry that was corrected into what `entry` says already, and is now part of its history. */
  retired?: Entry;
  /** The entry was changed in two places. Says which text stands. */
  conflict?: string;
  /** The entry has been corrected since it said what was handed in. */
  outdated?: boolean;
  masked?: SecretPlace[];
}

const MOST_NAMESAKES = 50;
const now = (): string => new Date().toISOString();

/** Decides whether a submission is a new entry, a new version of one or nothing new, and writes that. One rule for every store. */
export class EntryWriter {
  readonly #store: EntryStore;

  constructor(store: EntryStore) {
    this.#store = store;
  }

  /** A fault of the submission is returned; a fault of the store is thrown. */
  async write(given: Submission): Promise<Written | UserError> {
    const masked = given.keepsSecrets ? [] : secretsIn(given);
    const submission = masked.length > 0 ? maskEntry(given) : given;
    const written = await this.#write(submission, masked.length > 0);
    return written ? { ...written, masked } : noSuchEntry(given.replaces ?? given.id ?? '');
  }

  /** Undefined when the entry to change is not there. */
  async #write(submission: Submission, wasMasked: boolean): Promise<Written | undefined> {
    const { replaces, id, entryFile } = submission;
    if (replaces !== undefined) {
      const held = await this.#store.get(replaces.toLowerCase());
      return held && this.#replace(held, withChanges(held, submission));
    }
    const entry = newEntry(submission);
    const held = id === undefined ? undefined : await this.#store.get(id);
    if (held && submission.updated_at === undefined) return this.#replace(held, withChanges(held, submission));
    if (held) return this.#mergeCopy(entry, held, entryFile);
    const successor = id === undefined ? undefined : await this.#store.successorOf(id);
    if (successor) return { entry: successor, duplicate: true, outdated: true };

    const add = async (): Promise<Written> => {
      const saved = (wasMasked ? await this.#unmaskedTwinOf(entry) : undefined) ?? (await this.#store.add(entry));
      return { ...saved, entry: await this.#extendHistory(saved.entry, entry.history) };
    };
    return entryFile && id === undefined ? this.#writeFromFile(submission, entryFile, add) : add();
  }

  /** An entry that was stored with its secret, and says the same once that is masked. */
  async #unmaskedTwinOf(entry: Entry): Promise<SavedEntry | undefined> {
    // The stored title has the secret where this one has the mask.
    const [containing] = entry.title.split(MASK).sort((a, b) => b.length - a.length);
    const { entries } = await this.#store.list({ containing, limit: MOST_NAMESAKES });
    const same = entries.find((other) => contentHashOf(maskEntry(textOf(other))) === contentHashOf(entry));
    return same && { entry: same, duplicate: true };
  }

  /** When another entry says the new text already, `held` is retired into that one's history. */
  async #replace(held: Entry, text: EntryText, updated_at: string = now()): Promise<Written | undefined> {
    const saved = await this.#store.replace(rated({ ...held, ...text, updated_at }));
    if (!saved || saved.entry.id === held.id) return saved;
    return { entry: await this.#retire(held, saved.entry), duplicate: true, retired: held };
  }

  #retire(wrong: Entry, survivor: Entry): Promise<Entry> {
    const history = mergedHistory(survivor, [...wrong.history, { ...versionOf(wrong), id: wrong.id }]);
    return this.#setHistory(survivor, history, wrong);
  }

  /** Adds the versions that the entry's history lacks, and retires here what they say was retired elsewhere. */
  async #extendHistory(entry: Entry, versions: EarlierVersion[]): Promise<Entry> {
    const history = mergedHistory(entry, versions);
    let current = history === entry.history ? entry : await this.#setHistory(entry, history);
    for (const version of versions) {
      const wrong = version.id && version.id !== entry.id ? await this.#store.get(version.id) : undefined;
      if (wrong && saysTheSame(version, wrong)) current = await this.#retire(wrong, current);
    }
    return current;
  }

  async #setHistory(entry: Entry, history: EarlierVersion[], retiring?: Entry): Promise<Entry> {
    if (await this.#store.setHistory(entry, history, retiring)) return { ...entry, history };
    throw new UserError(`The entry ${entry.id} was changed by someone else just now. Try again.`, {
      kind: 'unavailable',
    });
  }

  /** An exported entry meets the entry that it is a copy of. No version of either is lost. */
  async #mergeCopy(copy: Entry, held: Entry, entryFile: EntryFile | undefined): Promise<Written | undefined> {
    const relation = relationOf(copy, held);
    const isEditOfEarlier = relation === 'diverged' && held.history.some((old) => old.updated_at === copy.updated_at);
    const isEdit = relation === 'edited' || isEditOfEarlier;
    const copyStands = isEdit || relation === 'ahead' || (relation === 'diverged' && copy.updated_at > held.updated_at);
    const written = copyStands
      ? await this.#replace(held, textOf(copy), isEdit ? now() : copy.updated_at)
      : { entry: held, duplicate: relation !== 'diverged', outdated: relation === 'behind' };
    if (!written) return undefined;

    const loser = relation === 'diverged' && !copyStands ? [versionOf(copy)] : [];
    const entry = await this.#extendHistory(written.entry, [...copy.history, ...loser]);
    // One export that is edited twice is in no conflict with its own first edit.
    const link = isEditOfEarlier && entryFile ? await this.#store.fileLinkAt(entryFile.place) : undefined;
    const isConflict = relation === 'diverged' && link?.updatedAt !== held.updated_at;
    if (isEdit && entryFile) await this.#link(entryFile, copy, entry);
    return { ...written, entry, conflict: isConflict ? conflictText(held, copyStands) : undefined };
  }

  async #writeFromFile(
    submission: Submission,
    entryFile: EntryFile,
    add: () => Promise<Written>,
  ): Promise<Written | undefined> {
    const link = await this.#store.fileLinkAt(entryFile.place);
    const held = link && (await this.#store.get(link.id));
    if (link?.textHash === hashOf(submission)) {
      // The file is as it was, so a correction that was made to its entry since then stands.
      const entry = held ?? (await this.#store.successorOf(link.id));
      if (entry) return { entry, duplicate: true, outdated: !saysTheSame(withChanges(entry, submission), entry) };
    }

    let written: Written | undefined;
    if (held && (entryFile.inFolder || isEditOf(held, submission))) {
      const text = withChanges(held, submission);
      const isStaleCopy = entryFile.modifiedAt < held.updated_at && isInHistory(text, held);
      if (isStaleCopy && !saysTheSame(text, held)) return { entry: held, duplicate: true, outdated: true };
      written = await this.#replace(held, text);
      if (written && !written.duplicate && held.updated_at !== link.updatedAt)
        written.conflict = conflictText(held, true);
    } else written = await add();

    if (written) await this.#link(entryFile, submission, written.entry);
    return written;
  }

  #link({ place }: EntryFile, stated: Partial<EntryText>, { id, updated_at }: Entry): Promise<void> {
    return this.#store.linkFile({ place, id, textHash: hashOf(stated), updatedAt: updated_at });
  }
}

function hashOf(stated: Partial<EntryText>): string {
  return fingerprint(JSON.stringify(withChanges(EMPTY_TEXT, stated)));
}

function newEntry(submission: Submission): Entry {
  const { id = randomUUID(), created_at = now(), updated_at = created_at, usage_count = 0, history = [] } = submission;
  return rated({ id, ...withChanges(EMPTY_TEXT, submission), created_at, updated_at, usage_count, history });
}

/** A file with another title and another content, or for another Mendix version, states another fact. */
function isEditOf(held: Entry, submission: Submission): boolean {
  const { title, content, mendix_version } = withChanges(held, submission);
  const isForSameVersion = held.mendix_version === null || mendix_version === held.mendix_version;
  return isForSameVersion && (title === held.title || content === held.content);
}

function conflictText(held: Entry, givenStands: boolean): string {
  const outcome = givenStands ? 'The text that was handed in replaces that' : 'That text is later, and stands';
  return `It was also changed in the store, at ${held.updated_at}. ${outcome}; the other is in its history.`;
}

export function noSuchEntry(id: string): UserError {
  return new UserError(
    `No learned entry has the id "${brief(id)}". Ids come from search results and from \`mxpert entries\`.`,
    { kind: 'missing' },
  );
}

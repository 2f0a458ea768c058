import type { Entry } from '../../model/entry.ts';
import type { EntryStore, FileLink } from '../../store/store.ts';
import type { EntryFile } from './submission.ts';

/**
 * Finds the file that a note was before it was renamed. A place is a hash, which does not tell its folder, so each title
 * in a folder has a link of its own, whose `textHash` lists the places that have had that title.
 */
export class Renames {
  readonly #store: EntryStore;

  constructor(store: EntryStore) {
    this.#store = store;
  }

  /** The links of the files that had this file's title and are gone, if their entries `fit`. */
  async goneNamesakes({ namesakes }: EntryFile, fits: (held: Entry) => boolean): Promise<FileLink[]> {
    if (!namesakes) return [];
    const gone: FileLink[] = [];
    for (const place of await this.#placesUnder(namesakes.key)) {
      const link = namesakes.places.includes(place) ? undefined : await this.#store.fileLinkAt(place);
      const held = link && (await this.#store.get(link.id));
      if (held && fits(held)) gone.push(link);
    }
    return gone;
  }

  /** Moves the link of the one file that is gone to the one that is new. Undefined when there are more of either. */
  async follow({ place, namesakes }: EntryFile, [gone, ...others]: FileLink[]): Promise<FileLink | undefined> {
    if (!gone || others.length > 0) return undefined;
    for (const other of namesakes?.places ?? [])
      if (other !== place && !(await this.#store.fileLinkAt(other))) return undefined;
    const moved = { ...gone, place };
    await this.#store.linkFile(moved);
    return moved;
  }

  /** Lists a file under its title. The `settled` files are left to the user, so that no other note takes their entries. */
  async remember({ place, namesakes }: EntryFile, { id, updated_at }: Entry, settled: FileLink[]): Promise<void> {
    if (!namesakes) return;
    const known = await this.#placesUnder(namesakes.key);
    if (known.includes(place) && settled.length === 0) return;
    const places = new Set([...known, place]);
    for (const link of settled) places.delete(link.place);
    const textHash = [namesakes.key, ...places].join(' ');
    await this.#store.linkFile({ place: namesakes.key, id, textHash, updatedAt: updated_at });
  }

  /** The list starts with its key, since a store keeps only one of an entry's links that say the same. */
  async #placesUnder(key: string): Promise<string[]> {
    return (await this.#store.fileLinkAt(key))?.textHash.split(' ').slice(1) ?? [];
  }
}

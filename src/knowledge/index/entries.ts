import { fingerprint } from '../../platform/hash.ts';
import { splitSection } from '../markdown/blocks.ts';
import { type Entry, textOf } from '../model/entry.ts';
import { maskEntry } from '../model/entry-secrets.ts';
import { claimedVersions } from './claimed-versions.ts';
import { TYPICAL_LINK_STATS } from './link-graph.ts';
import { type IndexedArticle, searchable } from './passages.ts';

const KEY_PREFIX = 'learned:';
/** An entry up to this long is one passage, and so is shown whole. */
const SHORT_CHARACTERS = 2000;

export const keyOfEntry = (id: string): string => KEY_PREFIX + id;
export const isEntryKey = (key: string): boolean => key.startsWith(KEY_PREFIX);
export const fingerprintOfEntry = (entry: Entry): string =>
  fingerprint(JSON.stringify([textOf(entry), entry.updated_at, entry.history.length]));

/** The text stays as it was written, but for its secrets. What the entry claims of its source is shown, and never searched or weighed. */
export function entryDocument(stored: Entry): IndexedArticle {
  const entry = maskEntry(stored);
  const holdsSecret = JSON.stringify(entry) !== JSON.stringify(stored);
  const { id, title, content, category, tags } = entry;
  const key = keyOfEntry(id);
  const texts = content.length <= SHORT_CHARACTERS ? [content] : splitSection(content, { byItem: false });
  return {
    key,
    fingerprint: fingerprintOfEntry(stored),
    meta: {
      id,
      title,
      url: entry.source_url ?? '',
      origin: 'learned',
      category,
      versions: claimedVersions(entry.mendix_version),
      family: key,
      ...TYPICAL_LINK_STATS,
      learned: { at: entry.updated_at, source: entry.source, holdsSecret },
    },
    passages: searchable(
      { title, description: '', tags },
      texts.map((text) => ({ trail: [], anchor: '', text })),
    ),
  };
}

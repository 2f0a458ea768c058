import { countOf } from '../../platform/text.ts';
import type { KnowledgeStore } from '../stores/store.ts';
import type { Entry } from './entry.ts';
import { rated } from './entry-quality.ts';

export interface EntryExport {
  /** The least recently changed first. */
  entries: Entry[];
  /** Present when the store is damaged. Says how much could be read. */
  loss?: string;
}

/** Every entry as it is stored, or from a damaged store those that can be read. */
export async function exportFrom({ entries, file }: KnowledgeStore): Promise<EntryExport> {
  const damage = file?.damage({ afresh: true });
  if (!file || damage === undefined) return { entries: (await entries.list()).entries.reverse().map(rated) };
  const { entries: saved, total } = file.salvage();
  const count = countOf(saved.length, 'entry', 'entries');
  return {
    entries: saved.map(rated),
    loss: `${count} could be read, of ${total ?? 'an unknown number'}. ${damage}`,
  };
}

import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { batchesOf } from '../../../platform/batches.ts';
import { isMarkedAsGone, markedAsGone, replacementReader, withoutGoneMark } from '../../model/gone-folders.ts';
import type { GoneFolder } from '../../model/harvest-report.ts';
import type { KnowledgeStore } from '../../store/store.ts';

const PAGES_PER_WRITE = 200;

/** The folder of an origin, if it is one and this machine does not have it. */
export function missingFolderOf(origin: string): string | undefined {
  const key = withoutGoneMark(origin);
  if (!key.startsWith('file:')) return undefined;
  try {
    const folder = fileURLToPath(key);
    // The key of a repository leaves its `.git` out.
    return existsSync(folder) || existsSync(`${folder}.git`) ? undefined : folder;
  } catch {
    // A path of another system, in a team's store.
    return key;
  }
}

/** Names the folders that are gone, after a harvest of `liveOrigin`, and marks their notes in the store. */
export async function markGoneFolders(
  store: KnowledgeStore,
  liveOrigin: string,
  { dryRun }: { dryRun: boolean },
): Promise<GoneFolder[]> {
  const heads = await store.pageHeads();
  const isReplaced = replacementReader(heads.filter(({ origin }) => origin === liveOrigin));
  const notes = heads.filter(({ url }) => url.startsWith('file:'));
  const gone: GoneFolder[] = [];
  for (const key of new Set(notes.map(({ origin }) => withoutGoneMark(origin)))) {
    const folder = missingFolderOf(key);
    if (folder === undefined || key === liveOrigin) continue;
    const pages = notes.filter(({ origin }) => withoutGoneMark(origin) === key);
    const unmarked = pages.filter(({ origin }) => !isMarkedAsGone(origin));
    // A teammate's folder is never on this machine, so there only a rename counts.
    if (store.team && 2 * pages.filter(isReplaced).length <= unmarked.length) continue;
    gone.push({ folder, pages: pages.length });
    for (const batch of dryRun ? [] : batchesOf(unmarked, PAGES_PER_WRITE)) {
      const stored = await store.pages(batch.map(({ url }) => url));
      await store.savePages(stored.map((page) => ({ ...page, origin: markedAsGone(key) })));
    }
  }
  return gone;
}

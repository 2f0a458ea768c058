// A v2 app keeps its model in unit files beside the .mpr. A merge or another tool can change one and leave the .mpr as it is.
import { readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { yieldToEventLoop } from '../../platform/event-loop.ts';
import { statOf } from './file-tree.ts';
import { folderOf } from './paths.ts';

const UNITS_FOLDER = 'mprcontents';

export const isAmongUnits = (path: string): boolean => path.split('/').includes(UNITS_FOLDER);

/** The stats of an app's .mpr and of its unit files; none if the .mpr is gone. `onFolder` is called before a folder is listed. */
export async function statApp(root: string, mpr: string, onFolder?: (folder: string) => void): Promise<Stats[]> {
  const own = statOf(join(root, mpr));
  if (!own) return [];
  const found = [own];
  const queue = [[folderOf(mpr), UNITS_FOLDER].filter(Boolean).join('/')];
  for (const path of queue) {
    await yieldToEventLoop();
    const stats = statOf(join(root, path));
    if (stats?.isDirectory()) {
      onFolder?.(path);
      queue.push(...namesIn(join(root, path)).map((name) => `${path}/${name}`));
    } else if (stats && path.endsWith('.mxunit')) found.push(stats);
  }
  return found;
}

/** The reader of the model reports a folder that cannot be listed. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

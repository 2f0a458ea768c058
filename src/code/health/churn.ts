import { UserError } from '../../platform/errors.ts';
import { runGit } from '../../platform/git.ts';

const RECENT_COMMITS = 1000;
const GIT_TIMEOUT_MS = 10_000;

/** By path, how many of the recent commits changed the file. It is empty where git has no history to give. */
export async function changeCounts(root: string): Promise<Map<string, number>> {
  const options = [
    '--format=',
    '--name-only',
    '--relative',
    '--no-renames',
    '--no-merges',
    '--no-show-signature',
    '-z',
  ];
  const call = { folder: root, timeoutMs: GIT_TIMEOUT_MS, advice: '', env: { GIT_NO_LAZY_FETCH: '1' } };
  const counts = new Map<string, number>();
  try {
    const output = await runGit(['log', `--max-count=${RECENT_COMMITS}`, ...options, '--', '.'], call);
    for (const path of output.toString().split('\0')) if (path) counts.set(path, (counts.get(path) ?? 0) + 1);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return counts;
}

import { execFile } from 'node:child_process';
import { codeOf, UserError } from './errors.ts';
import { withoutCredentials } from './network.ts';
import { brief } from './text.ts';

export interface GitCall {
  folder: string;
  timeoutMs: number;
  /** Ends the error's message when git fails: what the user can do about it. */
  advice: string;
  /** For standard input. What git reads there is never taken for an option. */
  input?: string;
  /** Each is `name=value`. */
  configuration?: readonly string[];
  env?: Record<string, string>;
}

const MAX_OUTPUT_BYTES = 2 * 1024 ** 3 - 1;

const ENVIRONMENT = {
  // Inherited from a git hook, these would point the command at another repository.
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  GIT_LFS_SKIP_SMUDGE: '1',
  GIT_OPTIONAL_LOCKS: '0',
};

/** What git prints. It runs without a shell, never prompts, and ends when this process does. */
export function runGit(args: readonly string[], call: GitCall): Promise<Buffer> {
  const { folder, timeoutMs, advice, input, configuration = [], env } = call;
  // A repository's own configuration can name any program as its file monitor.
  const settings = ['core.fsmonitor=false', ...configuration].flatMap((setting) => ['-c', setting]);
  const options = {
    env: { ...process.env, ...ENVIRONMENT, ...env },
    timeout: timeoutMs,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
    encoding: 'buffer',
  } as const;
  return new Promise((resolve, reject) => {
    const stop = (): boolean => child.kill();
    // Not `cwd`, where Windows would look for a git.exe first.
    const child = execFile('git', ['-C', folder, ...settings, ...args], options, (error, stdout, stderr) => {
      process.off('exit', stop);
      if (!error) return resolve(stdout);
      if (codeOf(error) === 'ENOENT')
        return reject(new UserError('git is not installed or not on the PATH. Install it, and try again.'));
      const said = brief(withoutCredentials(stderr.toString()), 400) || `status ${error.code}`;
      reject(new UserError(`git ${args[0]} failed: ${error.killed ? 'it did not answer in time' : said}. ${advice}`));
    });
    // A git that ends early breaks the pipe, and its own message says why.
    child.stdin?.on('error', () => {}).end(input);
    process.once('exit', stop);
  });
}

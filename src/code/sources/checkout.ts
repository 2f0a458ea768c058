import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { runGit } from '../../platform/git.ts';
import { gitFolderOf, IgnoreRules, repositoryOf, textOf } from './ignore-rules.ts';
import { folderOf } from './paths.ts';

const GIT_TIMEOUT_MS = 5000;

interface CheckoutState {
  /** The folder from which the rules count: the workspace, or a checkout inside it. */
  base: string;
  /** The length of that folder's path within the workspace, with the slash. */
  prefix: number;
  rules: IgnoreRules;
  /** The files that git tracks although a rule ignores them, and their folders, each with a slash at its end. */
  tracked: Set<string>;
  /** The folder is ignored, and was entered only for the tracked files in it. */
  isIgnored: boolean;
}

/** What git takes to belong to a checkout, in one folder of a workspace. Paths are relative to the workspace, with `/`. */
export class Checkout {
  readonly #state: CheckoutState;

  private constructor(state: CheckoutState) {
    this.#state = state;
  }

  /** The state before `base` is entered. Without git on the machine, the ignore files alone decide. */
  static async around(base: string, prefix: number = 0): Promise<Checkout> {
    const [listing, globalFile] = isInRepository(base)
      ? await Promise.all([askGit(base, 'ls-files -z --cached --ignored --exclude-standard'), globalIgnoreFile(base)])
      : [];
    const tracked = new Set<string>();
    for (const file of listing?.split('\0') ?? []) {
      tracked.add(file);
      for (let folder = folderOf(file); folder !== ''; folder = folderOf(folder)) tracked.add(`${folder}/`);
    }
    return new Checkout({ base, prefix, rules: IgnoreRules.around(base, globalFile), tracked, isIgnored: false });
  }

  /** Undefined for a worktree or a clone that lies in this checkout without being one of its submodules. */
  async enter(folder: string, names: string[]): Promise<Checkout | undefined> {
    const { base, prefix, rules, isIgnored } = this.#state;
    const path = folder.slice(prefix);
    if (path !== '' && names.includes('.git')) {
      if (isOtherCheckout(base, path)) return undefined;
      return (await Checkout.around(join(base, path), folder.length + 1)).enter(folder, names);
    }
    return new Checkout({
      ...this.#state,
      rules: rules.enter(path, names),
      isIgnored: isIgnored || (path !== '' && rules.ignores(`${path}/`)),
    });
  }

  /** A folder's path ends in a slash. */
  ignores(pathInWorkspace: string): boolean {
    const { prefix, rules, tracked, isIgnored } = this.#state;
    const path = pathInWorkspace.slice(prefix);
    return !tracked.has(path) && (isIgnored || rules.ignores(path));
  }
}

function isInRepository(folder: string): boolean {
  return existsSync(join(repositoryOf(folder), '.git'));
}

/** A plain folder of clones is searched whole, even below a repository such as one of a user's dotfiles. */
function isOtherCheckout(base: string, path: string): boolean {
  const isWorktree = existsSync(join(gitFolderOf(join(base, path)), 'commondir'));
  if (isWorktree) return isInRepository(base);
  const submodules = textOf(join(base, '.gitmodules')).split('\n');
  const isSubmodule = submodules.some((line) => line.replace(/[\s"]/g, '') === `path=${path.replaceAll(' ', '')}`);
  return existsSync(join(base, '.git')) && !isSubmodule;
}

async function globalIgnoreFile(folder: string): Promise<string> {
  const configured = (await askGit(folder, 'config --path --get core.excludesFile')).trim();
  return configured || join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
}

/** Empty when git is missing, fails or has nothing to say. */
function askGit(folder: string, command: string): Promise<string> {
  return runGit(command.split(' '), { folder, timeoutMs: GIT_TIMEOUT_MS, advice: '' }).then(String, () => '');
}

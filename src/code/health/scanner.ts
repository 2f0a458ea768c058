import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { yieldToEventLoop } from '../../platform/event-loop.ts';
import { Job, type ProgressListener } from '../../platform/job.ts';
import { decodeText } from '../../platform/text.ts';
import { hasSettled, stampOf } from '../index/stat-cache.ts';
import { FileTree, statOf } from '../sources/file-tree.ts';
import { languageOf } from '../sources/languages.ts';
import { isAppFile, type SkipReason } from '../sources/path-filter.ts';
import { nameOf } from '../sources/paths.ts';
import type { CodeSettings } from '../sources/settings.ts';
import { readSource } from '../sources/source-file.ts';
import { readManifest } from './imports/manifests.ts';
import type { Sources } from './imports/resolver.ts';
import { type FileFacts, factsOf, familyOf } from './parsing/file-facts.ts';
import { NODE_KINDS } from './parsing/node-kinds.ts';
import { mentionsIn } from './reachability/mentions.ts';

export interface Scan extends Sources {
  root: string;
  /** The `.mpr` files. */
  appFiles: string[];
}

/** Search has no use for these, but they name the code that they start. */
const STARTS_CODE =
  /(^|\/)(META-INF\/|(Procfile|[Jj]ustfile|Dockerfile\.[^/]+|bin\/[^./]+|[^/]+\.(pro|fxml|ipynb|pug|njk))$)/;
const LARGEST_LEFT_OUT = 10_000_000;

/** Reads the files that code search would. Facts are kept in memory for as long as a file's size and time stay the same. */
export class Scanner {
  readonly #root: string;
  #known = new Map<string, { stamp: string; facts: FileFacts | undefined }>();
  #job: Job<Scan> | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** Scans run one after another, so that each sees the files as they are when it is asked for. */
  scan(settings: CodeSettings): Job<Scan> {
    const earlier = this.#job;
    this.#job = new Job(async (report) => {
      await earlier?.follow(report).catch(() => {});
      return this.#scan(settings, report);
    });
    return this.#job;
  }

  async #scan(settings: CodeSettings, report: ProgressListener): Promise<Scan> {
    const tree = await FileTree.walk(this.#root, settings, (): void => {});
    const leftOut = [...tree.skipped].filter(([path, reason]) => mayNameCode(path, reason)).map(([path]) => path);
    const paths = [...tree.files, ...leftOut].filter((path) => !isAppFile(path)).sort();
    const [before, files] = [this.#known, new Map<string, FileFacts>()];
    this.#known = new Map();
    for (const [done, path] of paths.entries()) {
      report({ step: 'Reading files', done, total: paths.length });
      await yieldToEventLoop();
      const stats = statOf(join(this.#root, path));
      if (!stats?.isFile()) continue;
      const stamp = `${stampOf(stats)} ${settings.maxFileSize} ${tree.files.has(path)}`;
      const known = before.get(path);
      const facts = known?.stamp === stamp ? known.facts : await this.#read(path, stats.size, tree, settings);
      if (hasSettled(stats)) this.#known.set(path, { stamp, facts });
      if (facts) files.set(path, facts);
      else tree.skipped.set(path, 'other type');
    }
    const appFiles = [...tree.files].filter(isAppFile);
    return { root: this.#root, files, skipped: new Set(tree.skipped.keys()), appFiles };
  }

  async #read(path: string, size: number, tree: FileTree, settings: CodeSettings): Promise<FileFacts | undefined> {
    const file = join(this.#root, path);
    const source = tree.files.has(path) ? readSource(file, settings) : undefined;
    if (source && !source.skipped) return factsOf(path, source.text, source.language);
    const language = languageOf(path);
    // macOS keeps a file's attributes in a binary `._` namesake.
    const isCode = NODE_KINDS.has(language) && !nameOf(path).startsWith('._');
    if (source && !isCode && !(source.skipped === 'other type' && STARTS_CODE.test(path))) return undefined;
    const isFault = source && /^(too large|unreadable|binary|secret)$/.test(source.skipped);
    const fault = isFault ? `it is skipped as ${source.skipped}` : undefined;
    const text = size <= LARGEST_LEFT_OUT ? textOrNothing(file) : '';
    const { manifest } = readManifest(path, text);
    return { path, language, role: 'source', mentions: mentionsIn(text), manifest, isLeftOut: true, fault };
  }
}

const scanners = new LRUCache<string, Scanner>({ max: 4, memoMethod: (root: string): Scanner => new Scanner(root) });

export const scannerFor = (root: string): Scanner => scanners.memo(root);

function mayNameCode(path: string, reason: SkipReason): boolean {
  if (reason === 'other type') return STARTS_CODE.test(path);
  const isCode = familyOf(languageOf(path)) !== undefined || nameOf(path) === 'package.json';
  return isCode && /^(generated|excluded|ignored)$/.test(reason);
}

export function textOrNothing(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch {
    return '';
  }
}

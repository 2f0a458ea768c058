import { join } from 'node:path';
import { messageOf, UserError } from '../../platform/errors.ts';
import { Job, type ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import { isDamagedCache } from '../../platform/shared-database.ts';
import { isAmongUnits, statApp } from '../sources/app-units.ts';
import { FileTree, statOf } from '../sources/file-tree.ts';
import { outerIgnoreFiles } from '../sources/ignore-rules.ts';
import { isAppFile } from '../sources/path-filter.ts';
import { type CodeSettings, SETTINGS_FILES } from '../sources/settings.ts';
import { Watcher } from '../sources/watcher.ts';
import { type Changes, COMPLETE, type IndexParts, IndexRun, isComplete } from './index-run.ts';
import { stampOf } from './stat-cache.ts';

const DEBOUNCE_MS = 150;
/** With this many changes, as in a branch switch, the system may have dropped some events. */
const MOST_EVENTS = 200;
/** On a network drive or a container's mount a watcher can run and get no events. */
const TRUST_WATCHER_MS = 60_000;

export interface IncrementalIndexerOptions {
  readSettings(): CodeSettings;
  mayWatch: boolean;
  /** Called each time that the index has been brought up to date. */
  onUpdated(): void;
}

/** Tracks which files may have changed since the index was written, and starts one `IndexRun` at a time. */
export class IncrementalIndexer {
  tree: FileTree | undefined;
  readonly #parts: IndexParts;
  readonly #options: IncrementalIndexerOptions;
  readonly #watcher: Watcher;
  readonly #changed = new Set<string>();
  #settings: { value: CodeSettings; stamp: string } | undefined;
  #needsWalk = true;
  #needsForce = false;
  #isStopping = false;
  #walkedAt = 0;
  #stampAtWalk = '';
  #job: Job<Changes> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(parts: IndexParts, options: IncrementalIndexerOptions) {
    this.#parts = parts;
    this.#options = options;
    this.#watcher = new Watcher(parts.root, (path, isEdit) => this.#onChange(path, isEdit));
  }

  /** Read again only when a file has changed, so that a bad value is warned of once. */
  get settings(): CodeSettings {
    const stats = SETTINGS_FILES.map((name) => statOf(join(this.#parts.root, name)));
    const stamp = stats.map((each) => each && stampOf(each)).join();
    if (this.#settings?.stamp !== stamp) this.#settings = { value: this.#options.readSettings(), stamp };
    return this.#settings.value;
  }

  get isWatching(): boolean {
    return this.#watcher.isWatching;
  }

  get running(): Job<Changes> | undefined {
    return this.#job?.running ? this.#job : undefined;
  }

  /** Indexes the changes that the watcher has reported, or walks the workspace if the watcher cannot be trusted. */
  check(): Job<Changes> {
    const isTrusted = this.isWatching && Date.now() - this.#walkedAt < TRUST_WATCHER_MS;
    if ((!isTrusted && !this.running) || this.#unwatchedStamp() !== this.#stampAtWalk) this.#needsWalk = true;
    return this.#start();
  }

  walk({ force }: { force: boolean }): Job<Changes> {
    this.#needsWalk = true;
    this.#needsForce ||= force;
    return this.#start();
  }

  reindexPaths(paths: string[]): Job<Changes> {
    for (const path of paths) this.#changed.add(path);
    return this.#start();
  }

  /** Until the next check or walk, nothing more is indexed. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    while (this.running) await this.running.done.catch(() => {});
    this.#isStopping = false;
    clearTimeout(this.#timer);
    this.#watcher.close();
    this.tree = undefined;
  }

  /** What no watcher reports: another folder in the workspace's place, as after a new clone, and outer ignore files. */
  #unwatchedStamp(): string {
    const { root } = this.#parts;
    const [folder, ...ignoreFiles] = [root, ...outerIgnoreFiles(root)].map(statOf);
    return [folder?.ino, folder?.birthtimeMs, ...ignoreFiles.map((file) => file && stampOf(file))].join(' ');
  }

  #onChange(path: string | undefined, isEdit: boolean): void {
    const { tree } = this;
    // The tree holds no unit files. A walk finds the app whose units changed, and watches their new folders.
    const isUnit = path !== undefined && isAmongUnits(path);
    // Windows also reports the folder of each file that is written.
    if (path !== undefined && !isUnit && tree && (!tree.covers(path) || (isEdit && tree.hasFolder(path)))) return;
    if (path === undefined || isUnit || this.#changed.size >= MOST_EVENTS) this.#needsWalk = true;
    else this.#changed.add(path);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#start().done.catch((error: unknown) => log('warn', messageOf(error)));
    }, DEBOUNCE_MS).unref();
  }

  #start(): Job<Changes> {
    this.#job = this.running ?? new Job((report) => this.#run(report));
    return this.#job;
  }

  /** Takes in what is asked for meanwhile, so that whoever joins a running job gets a current index too. */
  async #run(report: ProgressListener): Promise<Changes> {
    const total: Changes = { indexed: 0, chunks: 0, removed: 0 };
    let wasDamaged = false;
    do {
      try {
        const { indexed, chunks, removed } = await this.#pass((progress) => {
          if (this.#isStopping) throw new UserError('Indexing was stopped, as the cache is being cleared. Try again.');
          report(progress);
        });
        total.indexed += indexed;
        total.chunks += chunks;
        total.removed += removed;
      } catch (error) {
        this.#needsWalk = true;
        if (!isDamagedCache(error) || wasDamaged) throw error;
        wasDamaged = true;
      }
    } while (this.#needsWalk || this.#changed.size > 0);
    this.#options.onUpdated();
    return total;
  }

  async #pass(report: ProgressListener): Promise<Changes> {
    const { index, root } = this.#parts;
    const { settings, tree: known } = this;
    const paths = [...this.#changed];
    this.#changed.clear();
    const canSkipWalk = known && !this.#needsWalk && isComplete(index) && paths.every((path) => known.revisit(path));
    if (canSkipWalk) {
      const run = new IndexRun(this.#parts, known, settings, false);
      await run.indexPaths(paths, report);
      return this.#finish(run);
    }
    const force = this.#needsForce;
    this.#needsWalk = this.#needsForce = false;
    this.#stampAtWalk = this.#unwatchedStamp();
    // While there is no tree, every event is kept.
    this.tree = undefined;
    report({ step: 'Listing files', done: 0 });
    const watches = this.#options.mayWatch && settings.watchFiles;
    const tree = await this.#watcher.rewatchDuringWalk(async (watch) => {
      const walked = await FileTree.walk(root, settings, watches ? watch : (): void => {});
      if (watches) for (const app of [...walked.files].filter(isAppFile)) await statApp(root, app, watch);
      return walked;
    });
    this.tree = tree;
    const run = new IndexRun(this.#parts, tree, settings, force);
    await run.indexAll(report);
    // Size and time can hide a change that the watcher or a search has reported.
    await run.indexPaths(force ? [] : paths.filter((path) => tree.files.has(path)), report);
    this.#walkedAt = Date.now();
    return this.#finish(run);
  }

  #finish({ changes }: IndexRun): Changes {
    const { index } = this.#parts;
    if (!isComplete(index)) index.write([], [], { files: COMPLETE });
    return changes;
  }
}

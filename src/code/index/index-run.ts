import type { Stats } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../platform/errors.ts';
import { yieldToEventLoop } from '../../platform/event-loop.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import { VERSION } from '../../platform/version.ts';
import { UNFINISHED } from '../../search/passage-index.ts';
import { statApp } from '../sources/app-units.ts';
import { type FileTree, statOf } from '../sources/file-tree.ts';
import type { ElementContent, ModelElement, ModelReader } from '../sources/model-element.ts';
import { isAppFile, type SkipReason } from '../sources/path-filter.ts';
import type { CodeSettings } from '../sources/settings.ts';
import { hashOf, readSource } from '../sources/source-file.ts';
import { type CodeDocument, type CodeIndex, elementDocument, elementKey, fileDocument } from './documents.ts';
import { type FileStat, hasSettled, type StatCache, stampOf } from './stat-cache.ts';

/** Chunks in one write: what a kill can lose, and how long a server keeps a caller waiting. */
const CHUNKS_PER_WRITE = 1600;
/** Fewer files than this are not worth waiting for another process. */
const FILES_FOR_LEASE = 50;
const WAIT_FOR_OTHER_MS = 200;

/** The checkpoint while the index holds every file of a walk. Files have no log, so there is no position in between. */
export const COMPLETE = 'complete';
export const isComplete = (index: CodeIndex): boolean => index.checkpoint('files') === COMPLETE;

export interface IndexParts {
  root: string;
  index: CodeIndex;
  statCache: StatCache;
  readAppModel: ModelReader;
}

/** Files and elements that one run wrote, with their chunks, and those that it took out. */
export interface Changes {
  indexed: number;
  chunks: number;
  removed: number;
}

/** Content is cut again when this changes. */
export const fingerprintOf = (hash: string, { chunkSize }: CodeSettings): string => `${hash} ${VERSION} ${chunkSize}`;

const appStamp = (files: Stats[]): string => hashOf(files.map(stampOf).join());

/** One run that brings the index in line with the files. The old index answers until each part is replaced. */
export class IndexRun {
  readonly changes: Changes = { indexed: 0, chunks: 0, removed: 0 };
  readonly #parts: IndexParts;
  readonly #tree: FileTree;
  readonly #settings: CodeSettings;
  readonly #force: boolean;
  /** The index as of the last write. */
  #indexed: ReadonlyMap<string, { fingerprint: string }> | undefined;
  #unwritten = { documents: [] as CodeDocument[], removed: [] as string[], stats: [] as FileStat[], chunks: 0 };

  constructor(parts: IndexParts, tree: FileTree, settings: CodeSettings, force: boolean) {
    this.#parts = parts;
    this.#tree = tree;
    this.#settings = settings;
    this.#force = force;
  }

  async indexAll(report: ProgressListener): Promise<void> {
    const { index, statCache } = this.#parts;
    let release: (() => void) | undefined;
    let changed = await this.#changedFiles();
    while (changed.length >= FILES_FOR_LEASE && !release) {
      release = statCache.acquireLease();
      if (release) break;
      report({ step: 'Another mxpert is indexing; files left', done: changed.length });
      await sleep(WAIT_FOR_OTHER_MS);
      changed = await this.#changedFiles();
    }
    try {
      const { files } = this.#tree;
      this.#unwritten.removed = index.read(({ byKey }) =>
        [...byKey.values()].filter(({ meta }) => !files.has(meta.path)).map(({ key }) => key),
      );
      await this.indexPaths(changed, report);
    } finally {
      release?.();
    }
  }

  /** Reads these files whatever their size and time. */
  async indexPaths(paths: string[], report: ProgressListener): Promise<void> {
    for (const [done, path] of paths.entries()) {
      report({ step: 'Indexing files', done, total: paths.length });
      await yieldToEventLoop();
      if (!this.#tree.files.has(path)) this.#remove(path);
      else if (isAppFile(path)) await this.#indexApp(path);
      else await this.#indexFile(path);
    }
    this.#flush();
  }

  /** The files whose size and time do not show that the index has them as they are. */
  async #changedFiles(): Promise<string[]> {
    const { root, index, statCache } = this.#parts;
    const { files, skipped } = this.#tree;
    const cachedStats = statCache.read();
    const indexed = index.read(({ byKey }) => byKey);
    const changed: string[] = [];
    for (const path of files) {
      await yieldToEventLoop();
      const cached = this.#force ? undefined : cachedStats.get(path);
      const stats = cached && statOf(join(root, path));
      const isSame = stats && cached.stamp === (isAppFile(path) ? appStamp(await statApp(root, path)) : stampOf(stats));
      const fingerprint = indexed.get(path)?.fingerprint;
      if (!isSame || (stats.size > this.#settings.maxFileSize && !isAppFile(path))) changed.push(path);
      else if (cached.skipped === 'other type' && this.#settings.fileExtensions) changed.push(path);
      else if (cached.skipped && fingerprint === undefined) skipped.set(path, cached.skipped);
      else if (fingerprint !== fingerprintOf(cached.hash ?? '', this.#settings)) changed.push(path);
    }
    const gone = [...cachedStats.keys()].filter((path) => !files.has(path));
    statCache.write([], gone);
    return changed;
  }

  async #indexFile(path: string): Promise<void> {
    const file = join(this.#parts.root, path);
    const stats = statOf(file);
    const source = readSource(file, this.#settings, stats);
    if (source.skipped === 'gone') return this.#remove(path);
    const skipped = source.skipped ?? null;
    // Access rights and the limit of size can change while the file does not.
    if (stats && hasSettled(stats) && skipped !== 'unreadable' && stats.size <= this.#settings.maxFileSize) {
      this.#unwritten.stats.push({ path, stamp: stampOf(stats), hash: source.skipped ? null : source.hash, skipped });
    }
    if (source.skipped) return this.#skip(path, source.skipped);
    this.#tree.skipped.delete(path);
    const fingerprint = fingerprintOf(source.hash, this.#settings);
    if (!this.#has(path, fingerprint))
      this.#add(await fileDocument(path, source, fingerprint, this.#settings.chunkSize));
  }

  /** The `.mpr` file's own document is written last, so that it is there only when all its elements are. */
  async #indexApp(path: string): Promise<void> {
    const { root, index, readAppModel } = this.#parts;
    const stats = await statApp(root, path);
    const isSettled = stats.every(hasSettled);
    let elements: ModelElement[] = [];
    try {
      elements = await readAppModel(join(root, path));
      this.#tree.skipped.delete(path);
    } catch (error) {
      log('warn', `The model in ${path} is not indexed: ${messageOf(error)}`);
      this.#tree.skipped.set(path, 'unreadable');
    }
    const keys = new Set<string>();
    for (const element of elements) {
      await yieldToEventLoop();
      const key = elementKey(path, element.kind, element.qualifiedName);
      if (keys.has(key)) continue;
      keys.add(key);
      const content = element.content();
      const fingerprint = elementFingerprint(element, content, this.#settings);
      if (!this.#has(key, fingerprint))
        this.#add(await elementDocument(path, element, content, fingerprint, this.#settings.chunkSize));
    }
    index.read(({ byKey }) => {
      for (const { key, meta } of byKey.values())
        if (meta.element && meta.path === path && !keys.has(key)) this.#unwritten.removed.push(key);
    });
    if (stats.length === 0 || elements.length === 0) return this.#remove(path);

    const hash = appStamp(stats);
    if (isSettled) this.#unwritten.stats.push({ path, stamp: hash, hash, skipped: null });
    const modules = elements.flatMap(({ fromMarketplace, folders }) => (fromMarketplace ? folders.slice(0, 1) : []));
    const marketplace = [...new Set(modules)].map((name) => name.toLowerCase());
    const fingerprint = fingerprintOf(hash, this.#settings);
    this.#unwritten.documents.push({
      key: path,
      fingerprint,
      meta: { path, language: 'text', role: 'source', marketplace },
      passages: [],
    });
  }

  #indexedAs(key: string): string | undefined {
    this.#indexed ??= this.#parts.index.read(({ byKey }) => byKey);
    return this.#indexed.get(key)?.fingerprint;
  }

  #has(key: string, fingerprint: string): boolean {
    return !this.#force && this.#indexedAs(key) === fingerprint;
  }

  #skip(path: string, reason: SkipReason): void {
    this.#tree.skipped.set(path, reason);
    this.#remove(path);
  }

  #remove(key: string): void {
    if (this.#indexedAs(key) !== undefined) this.#unwritten.removed.push(key);
  }

  #add(document: CodeDocument): void {
    this.#unwritten.documents.push(document);
    this.#unwritten.chunks += document.passages.length;
    this.changes.indexed++;
    if (this.#unwritten.chunks >= CHUNKS_PER_WRITE) this.#flush();
  }

  #flush(): void {
    const { documents, removed, stats, chunks } = this.#unwritten;
    this.#unwritten = { documents: [], removed: [], stats: [], chunks: 0 };
    if (documents.length + removed.length > 0) this.#parts.index.write(documents, removed, { files: UNFINISHED });
    this.#indexed = undefined;
    this.#parts.statCache.write(stats, []);
    this.changes.chunks += chunks;
    this.changes.removed += removed.length;
  }
}

export function elementFingerprint(element: ModelElement, content: ElementContent, settings: CodeSettings): string {
  return fingerprintOf(
    hashOf(`${element.folders.join('/')} ${element.fromMarketplace}\n${JSON.stringify(content)}`),
    settings,
  );
}

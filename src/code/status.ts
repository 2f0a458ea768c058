import type { Progress } from '../platform/job.ts';
import type { CodeVectorStatus } from './index/embeddings.ts';
import type { FileTree } from './sources/file-tree.ts';
import type { SkipReason } from './sources/path-filter.ts';

export interface Skipped {
  reason: SkipReason;
  /** Files, and folders that were not entered. */
  count: number;
  examples: string[];
}

export interface CodeStatus {
  workspace: string;
  cacheFolder: string;
  /** `partial` is an index that a stopped or another process has not finished. */
  state: 'empty' | 'indexing' | 'partial' | 'ready';
  progress?: Progress;
  files: number;
  /** Of Mendix models. */
  elements: number;
  chunks: number;
  watching: boolean;
  /** Known once this process has walked the workspace. */
  skipped: Skipped[];
  vectors: CodeVectorStatus;
}

const EXAMPLES = 3;

export function skippedIn(tree: FileTree | undefined): Skipped[] {
  const groups = new Map<SkipReason, Skipped>();
  for (const [path, reason] of tree?.skipped ?? []) {
    const group = groups.get(reason) ?? { reason, count: 0, examples: [] };
    if (group.count++ < EXAMPLES) group.examples.push(path || '.');
    groups.set(reason, group);
  }
  return [...groups.values()].sort((a, b) => a.reason.localeCompare(b.reason));
}

import { ask } from './knowledge/ask.ts';
import { beastMode } from './knowledge/beast-mode.ts';
import { harvest } from './knowledge/harvest.ts';
import { practice } from './knowledge/practice.ts';
import { read } from './knowledge/read.ts';
import { reindex } from './knowledge/reindex.ts';
import type { Operation } from './operation.ts';
import { status } from './status.ts';

export const operations: readonly Operation[] = [ask, read, practice, beastMode, harvest, reindex, status];

import type { Operation } from '../operation.ts';
import { ask } from './ask.ts';
import { beastMode } from './beast-mode.ts';
import { harvest } from './harvest.ts';
import { practice } from './practice.ts';
import { read } from './read.ts';
import { reindex } from './reindex.ts';

export const knowledgeOperations: Operation[] = [ask, read, practice, beastMode, harvest, reindex];

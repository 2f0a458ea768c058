import type { Operation } from '../operation.ts';
import { analytics } from './analytics.ts';
import { ask } from './ask.ts';
import { beastMode } from './beast-mode.ts';
import { entries } from './entries.ts';
import { exportEntries } from './export.ts';
import { forget } from './forget.ts';
import { harvest } from './harvest.ts';
import { learn } from './learn.ts';
import { practice } from './practice.ts';
import { read } from './read.ts';
import { reindex } from './reindex.ts';
import { reportGap } from './report-gap.ts';

export const knowledgeOperations: Operation[] = [
  ask,
  read,
  practice,
  learn,
  beastMode,
  harvest,
  reindex,
  forget,
  exportEntries,
  entries,
  analytics,
  reportGap,
];

import { appOperations } from './app/index.ts';
import { codeOperations } from './code/index.ts';
import { knowledgeOperations } from './knowledge/index.ts';
import { explainError } from './logs/explain-error.ts';
import type { Operation } from './operation.ts';
import { status } from './status.ts';
import { planUpgrade } from './upgrade/plan-upgrade.ts';

export const operations: readonly Operation[] = [
  ...knowledgeOperations,
  ...appOperations,
  explainError,
  planUpgrade,
  ...codeOperations,
  status,
];

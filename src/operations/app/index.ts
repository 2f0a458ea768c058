import { explorerView } from '../explorer/task.ts';
import { handbook } from '../handbook/handbook.ts';

import type { AppTask, Operation } from '../operation.ts';
import { analyzeAccess } from './analyze-access.ts';
import { analyzeProject } from './analyze-project.ts';
import { analyzeTheme } from './analyze-theme.ts';
import { checkExpression } from './check-expression.ts';
import { codeFacts } from './code-facts.ts';
import { describeElement } from './describe-element.ts';
import { diffProject } from './diff-project.ts';
import { findUsages } from './find-usages.ts';
import { listInventory } from './inventory.ts';
import { locateErrors } from './locate-errors.ts';
import { planRoute } from './plan-route.ts';
import { queryProject } from './query-project.ts';
import { reviewProject } from './review-project.ts';

/** A server runs these on its app thread, so none may use the knowledge base or the code index. */
export const appOperations: Operation[] = [
  analyzeProject,
  describeElement,
  findUsages,
  checkExpression,
  queryProject,
  analyzeAccess,
  reviewProject,
  analyzeTheme,
  diffProject,
  listInventory,
  handbook,
];

/** All that the app thread runs. */
export const appTasks: AppTask[] = [...appOperations, codeFacts, locateErrors, planRoute, explorerView];

import type { Operation } from '../operation.ts';
import { analyzeProject } from './analyze-project.ts';
import { describeElement } from './describe-element.ts';
import { findUsages } from './find-usages.ts';

export const appOperations: Operation[] = [analyzeProject, describeElement, findUsages];

import type { Operation } from '../operation.ts';
import { analyzeProject } from './analyze-project.ts';
import { analyzeTheme } from './analyze-theme.ts';
import { describeElement } from './describe-element.ts';
import { diffProject } from './diff-project.ts';
import { findUsages } from './find-usages.ts';
import { reviewProject } from './review-project.ts';

export const appOperations: Operation[] = [
  analyzeProject,
  describeElement,
  findUsages,
  reviewProject,
  analyzeTheme,
  diffProject,
];

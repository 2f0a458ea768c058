import { appOperations } from './app/index.ts';
import type { Operation } from './operation.ts';

export const operations: readonly Operation[] = [...appOperations];

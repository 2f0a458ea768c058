import type { Operation } from '../operation.ts';

export const appOperations: Operation[] = [];

import type { Operation } from '../operation.ts';

export const codeOperations: Operation[] = [];

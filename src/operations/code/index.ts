import type { Operation } from '../operation.ts';
import { analyzeCode } from './analyze-code.ts';
import { clearCache } from './clear-cache.ts';
import { indexCodebase } from './index-codebase.ts';
import { search } from './search.ts';

export const codeOperations: Operation[] = [search, analyzeCode, indexCodebase, clearCache];

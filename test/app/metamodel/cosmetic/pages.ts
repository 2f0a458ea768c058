import type { CosmeticList } from '../cosmetic.ts';

export const PAGES: CosmeticList = {};

import type { CosmeticList } from '../cosmetic.ts';

export const FLOWS: CosmeticList = {};

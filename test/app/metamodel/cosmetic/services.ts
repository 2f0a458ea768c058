import type { CosmeticList } from '../cosmetic.ts';

export const SERVICES: CosmeticList = {};

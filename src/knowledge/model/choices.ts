// The names that callers choose from. Operations load this at start-up, so it imports nothing.

export const ORIGINS = ['docs', 'practice', 'learned'] as const;
export type KnowledgeOrigin = (typeof ORIGINS)[number];

export const DETAIL_LEVELS = ['basic', 'detailed', 'expert'] as const;
export type DetailLevel = (typeof DETAIL_LEVELS)[number];

export const SEARCH_MODES = ['hybrid', 'keyword', 'vector'] as const;
export type SearchMode = (typeof SEARCH_MODES)[number];

export type ProjectContents = Record<never, never>;

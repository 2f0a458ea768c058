export type PageContents = Record<never, never>;

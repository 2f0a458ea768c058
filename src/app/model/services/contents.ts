export type ServiceContents = Record<never, never>;

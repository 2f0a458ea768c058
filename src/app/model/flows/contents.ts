export type FlowContents = Record<never, never>;

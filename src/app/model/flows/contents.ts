import type { CodeAction } from './code-action.ts';
import type { Flow } from './flow.ts';

export interface FlowContents {
  microflow: Flow;
  nanoflow: Flow;
  rule: Flow;
  'java action': CodeAction;
  'javascript action': CodeAction;
}

export const FLOW_KINDS = ['microflow', 'nanoflow', 'rule'] as const;
export type FlowKind = (typeof FLOW_KINDS)[number];

import type { FlowContents } from '../../model/flows/contents.ts';
import type { Decoders } from '../decoder.ts';
import { decodeCodeAction } from './code-action.ts';
import { decodeFlow } from './flow.ts';

export const FLOW_DECODERS: Decoders<FlowContents> = {
  microflow: decodeFlow,
  nanoflow: decodeFlow,
  rule: decodeFlow,
  'java action': decodeCodeAction,
  'javascript action': decodeCodeAction,
};

import type { FlowContents } from '../../model/flows/contents.ts';
import type { Decoders } from '../decoder.ts';

export const FLOW_DECODERS: Decoders<FlowContents> = {};

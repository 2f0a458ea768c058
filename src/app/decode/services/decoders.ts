import type { ServiceContents } from '../../model/services/contents.ts';
import type { Decoders } from '../decoder.ts';

export const SERVICE_DECODERS: Decoders<ServiceContents> = {};

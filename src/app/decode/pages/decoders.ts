import type { PageContents } from '../../model/pages/contents.ts';
import type { Decoders } from '../decoder.ts';

export const PAGE_DECODERS: Decoders<PageContents> = {};

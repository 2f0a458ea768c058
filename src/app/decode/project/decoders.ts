import type { ProjectContents } from '../../model/project/contents.ts';
import type { Decoders } from '../decoder.ts';

export const PROJECT_DECODERS: Decoders<ProjectContents> = {};

import type { FlowContents } from './flows/contents.ts';
import type { PageContents } from './pages/contents.ts';
import type { ProjectContents } from './project/contents.ts';
import type { ServiceContents } from './services/contents.ts';
import type { MaskedValue, Unknown } from './values.ts';

/** What a document holds, by its kind. */
export interface Contents extends FlowContents, PageContents, ServiceContents, ProjectContents {}

/** A document of a kind that has no decoder keeps the generic form. */
export type ContentOf<Kind extends string> = Kind extends keyof Contents ? Contents[Kind] : Unknown;

export interface Decoded<Content = unknown> {
  content: Content;
  masked: MaskedValue[];
}

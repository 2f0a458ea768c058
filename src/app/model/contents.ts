import type { FlowContents } from './flows/contents.ts';
import type { PageContents } from './pages/contents.ts';
import type { ProjectContents } from './project/contents.ts';
import type { ServiceContents } from './services/contents.ts';
import type { Unknown } from './values.ts';

/** What a document holds, by its kind. */
export interface Contents extends FlowContents, PageContents, ServiceContents, ProjectContents {}

/** A document of a kind that has no decoder keeps the generic form. */
export type ContentOf<Kind extends string> = Kind extends keyof Contents ? Contents[Kind] : Unknown;

/** A place where the decoder masked a value. */
export interface MaskedValue {
  /** The id of the step, widget or other named part that holds the value. */
  partId: string;
  /** What the value goes by, such as a parameter or a header; empty if only its form gave it away. */
  name: string;
  /** Of the whole text that held it. */
  length: number;
}

export interface Decoded<Content = unknown> {
  content: Content;
  masked: MaskedValue[];
}

/** A microflow, page, entity or other part of a Mendix model. */
export interface ModelElement {
  kind: string;
  name: string;
  qualifiedName: string;
  /** Its module, then its folders. */
  folders: string[];
  fromMarketplace: boolean;
  excluded: boolean;
  content(): ElementContent;
  /** The qualified names of the other elements that it refers to. */
  uses(): string[];
}

export interface ElementContent {
  /** The element as `describe` shows it. */
  text: string;
  /** What people wrote for people, in the app's default language: documentation, captions and messages. */
  phrases: string[];
  /** By language code, the texts for the app's users that `text` does not show. */
  translations: Record<string, string[]>;
}

/** Reads the app in an `.mpr` file as it is now. */
export type ModelReader = (file: string) => Promise<ModelElement[]>;

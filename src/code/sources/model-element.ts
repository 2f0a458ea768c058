/** A microflow, page, entity or other part of a Mendix model. */
export interface ModelElement {
  kind: string;
  name: string;
  qualifiedName: string;
  /** Its module, then its folders. */
  folders: string[];
  fromMarketplace: boolean;
  excluded: boolean;
  text(): string;
}

/** Reads the app in an `.mpr` file as it is now. */
export type ModelReader = (file: string) => Promise<ModelElement[]>;

import type { Unknown } from '../values.ts';

export interface Settings {
  /** The microflows that the runtime calls by itself; empty if not set. */
  afterStartup: string;
  beforeShutdown: string;
  healthCheck: string;
  usesReactClient: boolean;
  /** Codes such as `nl_NL`. */
  languages: string[];
  defaultLanguage: string;
  configurations: Configuration[];
  /** Every other tab of the app's settings, whole, in the generic form. */
  tabs: { title: string; settings: Unknown }[];
}

/** How the app runs on a developer's machine. */
export interface Configuration {
  id: string;
  name: string;
  /** By qualified name. A private value is kept outside the model, and is undefined here. */
  constants: { name: string; value: string | undefined }[];
  customSettings: { name: string; value: string }[];
  /** The database, ports and the rest, in the generic form. */
  server: Unknown;
}

import type { Unknown } from '../values.ts';

/** `migration` is the React client, with what it cannot run as warnings instead of errors. */
export type Client = 'dojo' | 'migration' | 'react';

export interface Settings {
  /** The microflows that the runtime calls by itself; empty if not set. */
  afterStartup: string;
  beforeShutdown: string;
  healthCheck: string;
  usesReactClient: boolean;
  /** Codes such as `nl_NL`. */
  languages: string[];
  defaultLanguage: string;
  client: Client;
  /** Absent in the versions of Mendix that offer no choice. */
  javaVersion: number | undefined;
  /** Absent if passwords are hashed in another way, or the cost cannot be set. */
  bcryptCost: number | undefined;
  /** These four are of behaviour that a later Mendix no longer offers. */
  checksUniquenessInDatabase: boolean;
  runsTasksAsSystem: boolean;
  encodesRestParameters: boolean;
  workflowStateHandlers: string[];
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
  /** Such as `PostgreSql`. */
  databaseType: string;
  jvmParameters: string;
  /** The database, ports and the rest, in the generic form. */
  server: Unknown;
}

// Business event services, connections to other databases, and the documents that extensions store.
import type { Options, Parameter } from '../values.ts';
import type { Setting } from './consumed.ts';

export interface BusinessEventService {
  /** Absent if another app defines the events. */
  definition: { serviceName: string; prefix: string; documentation: string; channels: EventChannel[] } | undefined;
  /** What this app does with each event. A verb is `publish` or `subscribe`. */
  operations: { verb: string; event: string; entity: string; microflow: string }[];
}

export interface EventChannel {
  documentation: string;
  events: BusinessEvent[];
}

export interface BusinessEvent {
  name: string;
  documentation: string;
  canPublish: boolean;
  canSubscribe: boolean;
  attributes: { name: string; type: string; values: string[]; documentation: string }[];
}

export interface DatabaseConnection {
  databaseType: string;
  connectionString: Setting | undefined;
  user: Setting | undefined;
  password: Setting | undefined;
  properties: { name: string; value: Setting | undefined }[];
  queries: DatabaseQuery[];
}

export interface DatabaseQuery {
  name: string;
  sql: string;
  parameters: (Parameter & { options: Options; result: TableMapping | undefined })[];
  results: TableMapping[];
}

export interface TableMapping {
  entity: string;
  columns: { attribute: string; column: string }[];
}

/** An extension, such as the agent editor, keeps its document as text, mostly JSON. */
export interface CustomDocument {
  type: string;
  /** JSON is indented. */
  text: string;
}

// The services that an app offers. Each `documentation` joins a part's summary and description.
import type { DataType, Options } from '../values.ts';

export type PublishedService = PublishedRestService | PublishedODataService | PublishedWebService;

export interface Authentication {
  /** Such as `Basic`, `Session` or `Microflow`. None if anyone may call. */
  methods: string[];
  microflow: string;
}

interface HttpService {
  serviceName: string;
  version: string;
  /** From the app's root, with a leading `/`; empty if not set. */
  path: string;
  documentation: string;
  authentication: Authentication;
  roles: string[];
}

export interface PublishedRestService extends HttpService {
  /** Absent if browsers may call it from the app's own origin only. */
  cors: Options | undefined;
  /** Those that every operation takes. */
  parameters: RestParameter[];
  resources: { name: string; documentation: string; operations: PublishedRestOperation[] }[];
}

export interface PublishedRestOperation {
  /** In capitals. */
  method: string;
  /** The whole path from the app's root. */
  path: string;
  documentation: string;
  microflow: string;
  parameters: RestParameter[];
  importMapping: string;
  exportMapping: string;
  deprecated: boolean;
  options: Options;
}

export interface RestParameter {
  name: string;
  type: DataType | undefined;
  /** `path`, `query`, `body`, `header` or `form`. */
  place: string;
  /** The bare name of the microflow's parameter that gets it. */
  passedAs: string;
  documentation: string;
}

export interface PublishedODataService extends HttpService {
  odataVersion: string;
  namespace: string;
  supportsGraphQl: boolean;
  options: Options;
  resources: ODataResource[];
  actions: ODataAction[];
  enumerations: (Exposed & { values: Exposed[] })[];
}

/** Something of the model under the name that a service gives it. */
export interface Exposed {
  exposedName: string;
  /** A qualified name; empty for an object's id. */
  element: string;
  documentation: string;
  options: Options;
}

export interface ODataResource extends Exposed {
  /** False for an entity type that no set serves. */
  isSet: boolean;
  /** What callers may do, each with the microflow that does it, if any. */
  capabilities: { verb: 'read' | 'insert' | 'update' | 'delete' | 'count'; microflow: string }[];
  pageSize: number | undefined;
  members: ExposedMember[];
}

export interface ExposedMember extends Exposed {
  kind: 'entity' | 'association' | 'attribute' | 'id';
  /** Where an association leads. */
  entity: string;
  isKey: boolean;
  filterable: boolean;
  sortable: boolean;
  members: ExposedMember[];
}

/** Its `element` is a microflow. */
export interface ODataAction extends Exposed {
  parameters: (Exposed & { type: DataType | undefined })[];
  returns: DataType | undefined;
}

export interface PublishedWebService {
  versions: WebServiceVersion[];
}

export interface WebServiceVersion {
  number: number;
  namespace: string;
  documentation: string;
  authentication: Authentication;
  /** The import mapping that reads the header for custom authentication. */
  headerMapping: string;
  options: Options;
  operations: WebServiceOperation[];
}

/** Its `element` is a microflow. */
export interface WebServiceOperation extends Exposed {
  parameters: (Exposed & { type: DataType | undefined; object: ExposedMember | undefined })[];
  returns: DataType | undefined;
  result: ExposedMember | undefined;
}

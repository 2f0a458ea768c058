// The services that an app calls. Their contracts are left out: they are long, and may hold sample data.
import type { HttpRequest } from '../flows/integration.ts';
import type { DataType, Options, Parameter } from '../values.ts';
import type { MappingElement } from './mappings.ts';

/** A value that is typed in, or the name of the constant that holds it. */
export type Setting = { constant: string } | { literal: string };

export interface ConsumedRestService {
  /** May have `{name}` for a parameter. */
  baseUrl: string;
  baseUrlParameter: Parameter | undefined;
  login: { user: Setting | undefined; password: Setting | undefined } | undefined;
  operations: ConsumedRestOperation[];
}

export interface ConsumedRestOperation {
  name: string;
  /** In capitals. */
  method: string;
  path: string;
  parameters: Parameter[];
  query: { name: string; usage: 'required' | 'optional' | 'left out' }[];
  headers: { name: string; value: string }[];
  body: string;
  bodyMapping: MappingElement | undefined;
  responseMapping: MappingElement | undefined;
  response: Options;
  timeoutSeconds: number;
}

export interface ConsumedODataService {
  serviceName: string;
  version: string;
  odataVersion: string;
  http: HttpRequest;
  metadataUrl: string;
  /** By what each supplies or does, such as `header list`. */
  microflows: Record<string, string>;
  options: Options;
}

export interface ConsumedWebService {
  wsdlUrl: string;
  options: Options;
  services: { name: string; location: string; locationConstant: string; options: Options; operations: string[] }[];
}

export interface ConsumedAppService {
  locationConstant: string;
  options: Options;
  actions: { name: string; parameters: Parameter[]; returns: DataType | undefined }[];
}

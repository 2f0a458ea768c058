// The services that an app calls. Their contracts are left out: they are long, and may hold sample data.
import type { DataType, Options, Parameter, Template } from '../values.ts';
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
  /** A template, or an expression. */
  location: Template | string;
  metadataUrl: string;
  /** Values are expressions. */
  headers: { name: string; value: string }[];
  login: { user: string; password: string } | undefined;
  /** An expression, in seconds. */
  timeout: string;
  proxy: Record<string, Setting>;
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

// The activities that reach another system, or that turn objects into documents and back.
import type { Argument, Call, CommitMode, DataType, Options, Range, Template, Unknown } from '../values.ts';

export type IntegrationAction =
  | RestCall
  | WebServiceCall
  | RestOperationCall
  | ExternalActionCall
  | DatabaseQuery
  | { kind: 'send external object' | 'delete external object'; variable: string; refresh: boolean }
  | { kind: 'import'; variable: string; response: Response; options: Options }
  /** Into the file in `variable`, or else into the activity's result. */
  | { kind: 'export'; body: Body | undefined; variable: string; options: Options }
  | { kind: 'import Excel'; variable: string; template: string }
  | { kind: 'transform'; variable: string; transformer: string }
  | { kind: 'call ML model'; call: Call; variable: string }
  | { kind: 'send email'; settings: Unknown };

/** A header, a part of a form, a tag of a metric: a name with an expression. */
export interface KeyedValue {
  key: string;
  value: string;
}

export interface HttpRequest {
  /** Empty for a web service that is called at the address of its contract. */
  url: Template;
  headers: KeyedValue[];
  /** Expressions, for basic authentication. */
  login: { user: string; password: string } | undefined;
  /** An expression, in seconds; undefined if the call waits for ever. */
  timeout: string | undefined;
  /** The expressions of a proxy of its own, by `host`, `port`, `user`, `password` and `when`. */
  proxy: 'default' | 'none' | KeyedValue[];
  clientCertificate: string;
}

export interface RestCall {
  kind: 'call REST';
  /** In capitals. */
  method: string;
  http: HttpRequest;
  body: Body | undefined;
  response: Response;
  options: Options;
}

export interface WebServiceCall {
  kind: 'call web service';
  /** The qualified name of the consumed service's document. */
  service: string;
  /** These two are names in the contract. */
  serviceName: string;
  operation: string;
  http: HttpRequest;
  header: Body | undefined;
  body: Body | undefined;
  response: Response;
  options: Options;
}

export type Body =
  | { kind: 'template'; template: Template }
  | { kind: 'mapping'; mapping: string; variable: string; options: Options }
  | { kind: 'binary'; value: string }
  | { kind: 'form'; parts: (KeyedValue & { headers: KeyedValue[] })[] }
  | { kind: 'soap'; parts: SoapPart[]; options: Options }
  | Unknown;

/** Its value is an expression, or what an export mapping makes of a variable. */
export interface SoapPart extends KeyedValue {
  mapping: string;
  variable: string;
}

export interface Response {
  type: DataType | undefined;
  mapping: ImportMappingCall | undefined;
}

export interface ImportMappingCall {
  target: string;
  /** The mapping's parameter. */
  variable: string;
  range: Range;
  commit: CommitMode;
  /** `create`, `ignore` or `error`: what to do about a missing object, where the mapping leaves that to its caller. */
  ifNotFound: string;
  options: Options;
}

export interface RestOperationCall {
  kind: 'send REST request';
  /** Of `Module.Service.Operation`. */
  call: Call;
  /** `included` is `yes`, `when not null` or `no`. */
  query: (Argument & { included: string })[];
  baseUrl: string;
  /** The body. */
  variable: string;
}

export interface ExternalActionCall {
  kind: 'call external action';
  /** Of `Module.Service.Action`. */
  call: Call;
  resultType: DataType | undefined;
  /** Paths of associations whose objects are sent or fetched too. Those of an argument start with its parameter. */
  included: string[];
  /** Attributes that are sent with an argument, as `Parameter/Name`. */
  additionalAttributes: KeyedValue[];
}

export interface DatabaseQuery {
  kind: 'query database';
  /** Of `Module.Connection.Query`. */
  call: Call;
  /** An expression that replaces the query's SQL. */
  sql: string;
  /** What replaces the settings of the connection. */
  connection: Argument[];
}

// What activities do. A variable's name has no `$`; `value`, `limit` and the like are expressions, empty if not set.

import type { Call, CommitMode, DataType, Options, Range, SortKey, Template, Unknown } from '../values.ts';
import type { IntegrationAction, KeyedValue } from './integration.ts';

export type Action =
  | ObjectAction
  | ListAction
  | VariableAction
  | CallAction
  | ClientAction
  | WorkflowAction
  | Log
  | Metric
  | GenerateDocument
  | IntegrationAction
  | Unknown;

/** A qualified name. One of the two is set. */
export interface Member {
  attribute: string;
  association: string;
}

export interface MemberChange extends Member {
  operation: 'set' | 'add' | 'remove';
  value: string;
}

export interface Changes {
  changes: MemberChange[];
  commit: CommitMode;
  refresh: boolean;
}

export interface Retrieve {
  kind: 'retrieve';
  entity: string;
  xpath: string;
  sorting: SortKey[];
  range: Range;
}

export type ObjectAction =
  | Retrieve
  | { kind: 'retrieve by association'; variable: string; association: string }
  | ({ kind: 'create'; entity: string } & Changes)
  | ({ kind: 'change'; variable: string } & Changes)
  | { kind: 'commit'; variable: string; commit: CommitMode; refresh: boolean }
  | { kind: 'delete' | 'rollback'; variable: string; refresh: boolean }
  | { kind: 'cast' };

export interface ListOperation extends Member {
  kind: 'list operation';
  /** `head`, `tail`, `find`, `filter`, `sort`, `range`, `union`, `intersect`, `subtract`, `contains` or `equals`. */
  operation: string;
  variable: string;
  /** The second list, or the object that `contains` looks for. */
  otherVariable: string;
  /** What the member must equal or, without a member, a condition on `$currentObject`. */
  expression: string;
  sorting: SortKey[];
  range: Range;
}

export interface Aggregate {
  kind: 'aggregate';
  /** `count`, `sum`, `average`, `minimum`, `maximum`, `all`, `any` or `reduce`. */
  operation: string;
  variable: string;
  /** At most one of these two is set. */
  attribute: string;
  expression: string;
  /** These two are of `reduce`. */
  initialValue: string;
  resultType: DataType | undefined;
}

export type ListAction =
  | ListOperation
  | Aggregate
  | { kind: 'create list'; entity: string }
  | { kind: 'change list'; variable: string; operation: 'set' | 'add' | 'remove' | 'clear'; value: string };

export type VariableAction =
  | { kind: 'create variable'; type: DataType | undefined; value: string }
  | { kind: 'change variable'; variable: string; value: string };

export interface CallAction {
  kind: 'call microflow' | 'call nanoflow' | 'call java' | 'call javascript' | 'call app service' | 'call connector';
  call: Call;
  /** Set if the call runs later, in a task queue. */
  queue: { name: string; retry: Retry | undefined } | undefined;
}

export interface Retry {
  times: number;
  interval: number;
  /** Set if the interval doubles each time, up to this. */
  longestInterval: number | undefined;
  /** `seconds`, `minutes` or `hours`. */
  unit: string;
}

export interface ShowPage {
  kind: 'show page';
  call: Call;
  /** The object for a page without parameters, as before Mendix 9. */
  variable: string;
  title: Template;
  pagesToClose: string;
}

export type ClientAction =
  | ShowPage
  | { kind: 'show home page' | 'cancel synchronization' }
  | { kind: 'close page'; pagesToClose: string }
  | { kind: 'show message'; level: string; message: Template; blocking: boolean }
  | ({ kind: 'validation feedback'; variable: string; message: Template } & Member)
  | { kind: 'download'; variable: string; showInBrowser: boolean }
  | { kind: 'synchronize'; scope: string; variables: string[] }
  | { kind: 'synchronize to device'; variable: string }
  | { kind: 'clear from device'; entity: string };

export interface WorkflowAction {
  kind: 'workflow';
  /** Such as `call workflow`, `complete user task` or `abort workflow`. */
  operation: string;
  /** The workflow, user task, context or definition that it works on. */
  variable: string;
  /** The qualified name of a workflow document, if it names one. */
  workflow: string;
  /** The outcome that completes a task, or the part of a workflow that is notified. */
  target: string;
  /** Why a workflow is aborted. */
  reason: Template;
  options: Options;
}

export interface Log {
  kind: 'log';
  /** `trace`, `debug`, `info`, `warning`, `error` or `critical`. */
  level: string;
  logNode: string;
  message: Template;
  withStackTrace: boolean;
}

export interface Metric {
  kind: 'raise counter' | 'increment counter' | 'set gauge';
  name: string;
  description: string;
  value: string;
  tags: KeyedValue[];
}

export interface GenerateDocument {
  kind: 'generate document';
  /** Such as `PDF`. */
  format: string;
  /** Of a document template, with an argument for each of its outer widgets. */
  call: Call;
  /** The file to write to. */
  variable: string;
  language: 'current user' | 'project default' | 'variable';
  languageVariable: string;
  /** Those that override the template's, in inches, by side. */
  margins: KeyedValue[];
}

// What a widget or menu item does, and where a widget gets its objects.
import type { AttributePath, Call, EntityPath, Options, SortKey, Template, Text, Unknown } from '../values.ts';

export type ClientAction =
  | FlowAction
  | ShowPageAction
  | CreateObjectAction
  | ObjectAction
  | ClosePageAction
  | OpenLinkAction
  | WorkflowAction
  | PlainAction
  | Unknown;

export interface FlowAction {
  kind: 'call microflow' | 'call nanoflow';
  call: Call;
  confirmation: Confirmation | undefined;
  progressMessage: Template;
  outputs: Output[];
  options: Options;
}

export interface Confirmation {
  question: Template;
  proceed: Text;
  cancel: Text;
}

/** Where a page stores what a flow returns. */
export interface Output {
  variable: string;
  attribute: AttributePath;
  /** The value is this expression, else this attribute of the result, else the result itself. */
  expression: string;
  sourceAttribute: AttributePath;
}

export interface PageCall extends Call {
  /** Replaces the page's own title. */
  title: Template;
}

export interface ShowPageAction {
  kind: 'show page';
  page: PageCall;
  specializations: { entity: string; page: PageCall }[];
  /** An expression; empty for none. */
  pagesToClose: string;
  options: Options;
}

export interface CreateObjectAction {
  kind: 'create object';
  entity: EntityPath;
  page: PageCall;
  pagesToClose: string;
  options: Options;
}

export interface ObjectAction {
  kind: 'save changes' | 'cancel changes' | 'delete object';
  /** The parameter or widget whose object it acts on; empty for the object around it. */
  variable: string;
  closesPage: boolean;
  options: Options;
}

export interface ClosePageAction {
  kind: 'close page';
  /** An expression; empty for one page. */
  pagesToClose: string;
  options: Options;
}

export interface OpenLinkAction {
  kind: 'open link';
  /** `web`, `email`, `call` or `text`. */
  linkType: string;
  address: string;
  /** The attribute that holds the address, if that is not fixed. */
  attribute: AttributePath;
  options: Options;
}

export interface WorkflowAction {
  kind: 'call workflow' | 'complete user task' | 'show workflow admin page';
  /** The workflow, the outcome or the page. */
  target: string;
  commits: boolean;
  closesPage: boolean;
  confirmation: Confirmation | undefined;
  options: Options;
}

export interface PlainAction {
  kind: 'sign out' | 'synchronize' | 'cancel synchronization' | 'show user task page';
  options: Options;
}

export type DataSource = EntitySource | FlowSource | NamedSource | Unknown;

/** Objects from the database, or from the page: a parameter, or those at the end of an association. */
export interface EntitySource {
  kind: 'database' | 'context';
  entity: EntityPath;
  /** The parameter or widget that the path starts at; empty for the object around the widget. */
  variable: string;
  xpath: string;
  /** The simple constraints that a source had in place of XPath, before Mendix 10. */
  constraints: Unknown[];
  /** The associations whose objects a selector's options must share. */
  constrainedBy: EntityPath[];
  sorting: SortKey[];
  searchAttributes: AttributePath[];
  options: Options;
}

export interface FlowSource {
  kind: 'microflow' | 'nanoflow';
  call: Call;
  options: Options;
}

export interface NamedSource {
  kind: 'selection' | 'menu' | 'navigation';
  /** The widget that it listens to, the menu document or the navigation profile. */
  name: string;
}

// The values that documents of every kind are made of. Strings in them are masked already.

/** A text for the app's users, by language code such as `nl_NL`. A text that cannot be translated has the code ''. */
export type Text = Record<string, string>;

/** A text whose `{1}`, `{2}` are filled in at run time. */
export interface Template {
  text: Text;
  arguments: TemplateArgument[];
  /** What a page shows while it has no object for the arguments. */
  fallback?: Text;
}

/** Either an expression or, on a page, an attribute. */
export interface TemplateArgument {
  expression: string;
  attribute: AttributePath;
  /** The page variable or widget that has the attribute; empty for the object around the text. */
  variable: string;
  format: Options;
}

/** `Mod.Association/Mod.Entity`, or just `Mod.Entity`; empty if not set. */
export type EntityPath = string;

/** An `EntityPath` and `/`, if associations lead to it, then `Mod.Entity.Attribute`; empty if not set. */
export type AttributePath = string;

export interface DataType {
  /** A primitive such as `String`, or the qualified name of an entity or enumeration. */
  name: string;
  isList: boolean;
}

/** A parameter of a flow, page or action, or a variable of a page. */
export interface Parameter {
  name: string;
  type: DataType | undefined;
  required: boolean;
  /** An expression. */
  defaultValue: string;
  documentation: string;
}

/** What a call gives to one parameter. At most one of the fields after `parameter` is set. */
export interface Argument {
  /** Its bare name. */
  parameter: string;
  expression?: string;
  /** The qualified name of an entity, flow or mapping that is itself the value. */
  element?: string;
  /** A parameter or variable of a page, or a widget whose object is passed. */
  variable?: string;
  /** With a grid as the `variable`: all its rows are passed, not only the selected ones. */
  allPages?: boolean;
  template?: Template;
}

export interface Call {
  /** A qualified name; empty if nothing is chosen. */
  target: string;
  arguments: Argument[];
}

export interface SortKey {
  attribute: AttributePath;
  descending: boolean;
}

/** Settings that are shown but that no analysis reads, by their name in words. Only those that differ from their defaults. */
export type Options = Record<string, string | number | boolean>;

/** An object of a type that has no decoder, with every field that is set. */
export interface Unknown {
  kind: 'unknown';
  /** As stored, without its namespace. */
  type: string;
  fields: Record<string, UnknownValue>;
}

export type UnknownValue = string | number | boolean | Unknown | { kind: 'text'; text: Text } | UnknownValue[];

/** A text in the given language, else in any language that has it. */
export function translate(text: Text | undefined, language: string): string {
  return text?.[language] ?? Object.values(text ?? {})[0] ?? '';
}

/** A place on a canvas, in pixels. */
export interface Point {
  x: number;
  y: number;
}

/** A place where the decoder masked a value. */
export interface MaskedValue {
  /** The id of the step, widget or other named part that holds the value. */
  partId: string;
  /** What the value goes by, such as a parameter or a header; empty if only its form gave it away. */
  name: string;
  /** Of the whole text that held it. */
  length: number;
}

export type CommitMode = 'no' | 'with events' | 'without events';

export interface Range {
  /** Whether the result is one object rather than a list. */
  first: boolean;
  limit: string;
  offset: string;
}

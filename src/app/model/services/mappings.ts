// The shapes of messages, and how they map to the domain model.
import type { DataType, Options } from '../values.ts';

export interface Mapping {
  /** The JSON structure, XML schema, message definition, web service or sheet that gives the shape. */
  schema: string;
  /** Of a web service. */
  operation: string;
  parameter: DataType | undefined;
  options: Options;
  elements: MappingElement[];
}

/** An object has an `entity`, a value an `attribute`, and an element that is only passed through has neither. */
export interface MappingElement {
  /** In the message. */
  name: string;
  entity: string;
  association: string;
  attribute: string;
  isKey: boolean;
  converter: string;
  /** The microflow that supplies the object. */
  handler: MappingHandler | undefined;
  /** How an import gets the object: `create`, `find`, `custom` or `parameter`. Empty in an export, and for a value. */
  obtain: string;
  /** What an import does if it finds no object: `create`, `ignore` or `error`. */
  ifNotFound: string;
  callerMayOverride: boolean;
  documentation: string;
  children: MappingElement[];
}

export interface MappingHandler {
  microflow: string;
  /** A source is `(parameter)`, `(parent)`, `(parent 2)` for the one above that, or the name of a value. */
  arguments: { parameter: string; source: string }[];
}

/** The shape only: the sample that it was made from is often a real response, with real data. */
export interface JsonStructure {
  elements: JsonElement[];
}

export interface JsonElement {
  name: string;
  /** `Object`, `Array`, `Wrapper`, or a primitive type. */
  type: string;
  children: JsonElement[];
}

export interface XmlSchema {
  file: string;
  entries: { location: string; namespace: string; characters: number }[];
}

export interface MessageDefinitions {
  definitions: { name: string; documentation: string; root: MessageElement | undefined }[];
}

export interface MessageElement {
  /** In the message. */
  name: string;
  entity: string;
  association: string;
  attribute: string;
  documentation: string;
  options: Options;
  children: MessageElement[];
}

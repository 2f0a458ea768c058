import type { DataType, Text } from '../values.ts';
import type { Security } from './security.ts';
import type { Settings } from './settings.ts';

export interface ProjectContents {
  security: Security;
  settings: Settings;
  constant: Constant;
  enumeration: Enumeration;
}

export interface Constant {
  type: DataType | undefined;
  defaultValue: string;
  exposedToClient: boolean;
}

export interface Enumeration {
  values: EnumerationValue[];
  /** Of an external enumeration: the consumed OData service, and its name there. */
  source: { service: string; remoteName: string } | undefined;
}

export interface EnumerationValue {
  name: string;
  caption: Text;
  image: string;
  remoteName: string;
}

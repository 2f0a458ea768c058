import type { DataType, Options, Parameter } from '../values.ts';

/** A Java or JavaScript action. A type that is one of its type parameters is named `<Name>`. */
export interface CodeAction {
  typeParameters: string[];
  parameters: CodeParameter[];
  returnType: DataType | undefined;
  /** Of a JavaScript action: `all`, `web` or `native`. */
  platform: string;
  toolbox: ToolboxEntry | undefined;
  /** Mendix 9 removed this way of generating Java code. */
  usesLegacyCodeGeneration: boolean;
}

export interface CodeParameter extends Parameter {
  options: Options;
}

/** How a flow or action is offered as an activity of its own. */
export interface ToolboxEntry {
  caption: string;
  category: string;
}

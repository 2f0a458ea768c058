// Documents that query or reshape data.
import type { Parameter, Unknown } from '../values.ts';

export interface DataSet {
  parameters: (Parameter & { isRange: boolean; constraints: Unknown[] })[];
  /** Each module role that may run it, with the constraints on parameters that are enabled for the role. */
  access: { role: string; constraints: { parameter: string; constraint: string }[] }[];
  source: { kind: 'oql'; oql: string } | { kind: 'java'; columns: Parameter[] } | Unknown | undefined;
}

export interface DataTransformer {
  steps: ({ kind: 'jslt'; jslt: string } | Unknown)[];
}

import type { Language } from './tree.ts';

/** How tightly operators bind, loosest first. */
export const LEVEL = { or: 1, and: 2, comparison: 3, sum: 4, product: 5, unary: 6 } as const;

/** Stands in the tree for a misspelt operator that can mean several. */
export const UNKNOWN_OPERATOR = '?';

export interface OperatorSpelling {
  level: number;
  /** For a spelling from another language: the operators that may be meant. */
  meant?: string[];
  /** It may also mean what no operator does, as the default value of JavaScript's `||`. */
  isUnsure?: boolean;
}

export const COMPARISONS = ['=', '!=', '<', '<=', '>', '>='];

const SHARED: Record<string, OperatorSpelling> = {
  ...Object.fromEntries(COMPARISONS.map((operator) => [operator, { level: LEVEL.comparison }])),
  or: { level: LEVEL.or },
  and: { level: LEVEL.and },
  '+': { level: LEVEL.sum },
  '-': { level: LEVEL.sum },
  '*': { level: LEVEL.product },
  '||': { level: LEVEL.or, meant: ['or'], isUnsure: true },
  xor: { level: LEVEL.or, meant: [] },
  '|': { level: LEVEL.or, meant: ['or'] },
  '&&': { level: LEVEL.and, meant: ['and'] },
  '&': { level: LEVEL.and, meant: ['and', '+'] },
  '==': { level: LEVEL.comparison, meant: ['='] },
  '===': { level: LEVEL.comparison, meant: ['='] },
  '!==': { level: LEVEL.comparison, meant: ['!='] },
  '<>': { level: LEVEL.comparison, meant: ['!='] },
  '=>': { level: LEVEL.comparison, meant: ['>='] },
  '=<': { level: LEVEL.comparison, meant: ['<='] },
};

const WORDED: Record<string, OperatorSpelling> = {
  div: { level: LEVEL.product },
  mod: { level: LEVEL.product },
  '/': { level: LEVEL.product, meant: ['div'] },
  '%': { level: LEVEL.product, meant: ['mod'] },
  eq: { level: LEVEL.comparison, meant: ['='] },
  ne: { level: LEVEL.comparison, meant: ['!='] },
  gt: { level: LEVEL.comparison, meant: ['>'] },
  ge: { level: LEVEL.comparison, meant: ['>='] },
  lt: { level: LEVEL.comparison, meant: ['<'] },
  le: { level: LEVEL.comparison, meant: ['<='] },
};

const OQL: Record<string, OperatorSpelling> = {
  ':': { level: LEVEL.product },
  '%': { level: LEVEL.product },
  '/': { level: LEVEL.product, meant: [':'] },
  div: { level: LEVEL.product, meant: [':'] },
  mod: { level: LEVEL.product, meant: ['%'] },
  '||': { level: LEVEL.sum, meant: ['+', 'OR'] },
};

export const OPERATORS: Record<Language, ReadonlyMap<string, OperatorSpelling>> = {
  expression: new Map(Object.entries({ ...SHARED, ...WORDED, ':': { level: LEVEL.product } })),
  xpath: new Map(Object.entries({ ...SHARED, ...WORDED })),
  oql: new Map(Object.entries({ ...SHARED, ...OQL })),
};

export const LANGUAGE_NAMES: Record<Language, string> = { expression: 'An expression', xpath: 'XPath', oql: 'OQL' };

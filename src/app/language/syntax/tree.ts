// The syntax tree of expressions, XPath and OQL. Runs of one operator level and of `else if` are lists, not nests, so
// the depth of a tree is bounded by the nesting that the text shows.

export const LANGUAGES = ['expression', 'xpath', 'oql'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Offsets into the text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A name without its `$` or its double quotes, or an operator in its standard spelling. */
export interface Word extends Span {
  text: string;
}

export interface Fault extends Span {
  message: string;
  /** Texts that may stand in place of the span, likeliest first. Worked out only when someone asks. */
  repairs?(): string[];
  /** The repairs are rival readings, so one is suggested only if no other is valid. */
  hasRivals?: boolean;
}

export interface Literal extends Span {
  /** A `token` is `[%CurrentUser%]`, a `constant` is `@Shop.Rate`. */
  kind: 'string' | 'number' | 'boolean' | 'empty' | 'token' | 'constant';
  /** Without quotes or other marks. */
  value: string;
}

export interface Step extends Word {
  /** The constraints in brackets after an XPath step. */
  predicates: Node[];
}

/** `$Order/Total`, `Shop.Status.Open`, `Shop.Order_Customer/Shop.Customer[Active]` or `//Shop.Order`. */
export interface Path extends Span {
  kind: 'path';
  variable?: Word;
  absolute?: boolean;
  steps: Step[];
}

export interface Call extends Span {
  kind: 'call';
  name: Word;
  arguments: Node[];
  distinct?: boolean;
}

export interface Unary extends Span {
  kind: 'unary';
  operator: Word;
  operand: Node;
}

/** Operators of one level, applied from the left. */
export interface Operation extends Span {
  kind: 'operation';
  first: Node;
  rest: { operator: Word; operand: Node }[];
}

/** `if`, and OQL's `CASE`. */
export interface Conditional extends Span {
  kind: 'conditional';
  subject?: Node;
  branches: { condition: Node; result: Node }[];
  otherwise?: Node;
}

export interface Cast extends Span {
  kind: 'cast';
  value: Node;
  type: Word;
  precision: Node[];
}

export interface Sequence extends Span {
  /** A `group` is in parentheses, `constraints` are each in brackets, and `invalid` holds what was saved of a fault. */
  kind: 'group' | 'constraints' | 'invalid';
  items: Node[];
}

export interface Column {
  value: Node;
  alias?: Word;
}

export interface Source extends Column {
  /** Such as `left join`; absent for the first source and after a comma. */
  join?: string;
  on?: Node;
}

export interface Select extends Span {
  kind: 'select';
  distinct: boolean;
  columns: Column[];
  sources: Source[];
  where?: Node;
  groupBy: Node[];
  having?: Node;
}

export interface Query extends Span {
  kind: 'query';
  first: Node;
  unions: { all: boolean; operand: Node }[];
  orderBy: { value: Node; descending: boolean }[];
  limit?: Node;
  offset?: Node;
}

/** OQL's `DELETE`, `UPDATE` and `INSERT`. */
export interface Statement extends Span {
  kind: 'statement';
  verb: Word;
  target: Source;
  assignments: { member: Node; value?: Node }[];
  where?: Node;
  query?: Node;
}

export type Node =
  Literal | Path | Call | Unary | Operation | Conditional | Cast | Sequence | Select | Query | Statement;

export function spanOf(first: Span, last: Span = first): Span {
  return { start: first.start, end: last.end };
}

export function operandsOf({ first, rest }: Operation): Node[] {
  return [first, ...rest.map(({ operand }) => operand)];
}

/** What a node is once the parentheses around it are gone. */
export function ungrouped(node: Node): Node {
  const [only, second] = node.kind === 'group' ? node.items : [];
  return only && !second ? ungrouped(only) : node;
}

export function childrenOf(node: Node): Node[] {
  return slotsOf(node).filter((child) => child !== undefined);
}

/** A node and all that is inside it, outermost first. */
export function nodesOf(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

function slotsOf(node: Node): (Node | undefined)[] {
  switch (node.kind) {
    case 'path':
      return node.steps.flatMap(({ predicates }) => predicates);
    case 'call':
      return node.arguments;
    case 'unary':
      return [node.operand];
    case 'operation':
      return operandsOf(node);
    case 'conditional':
      return [node.subject, ...node.branches.flatMap(({ condition, result }) => [condition, result]), node.otherwise];
    case 'cast':
      return [node.value];
    case 'group':
    case 'constraints':
    case 'invalid':
      return node.items;
    case 'select': {
      const sources = node.sources.flatMap(({ value, on }) => [value, on]);
      return [...node.columns.map(({ value }) => value), ...sources, node.where, ...node.groupBy, node.having];
    }
    case 'query': {
      const unions = node.unions.map(({ operand }) => operand);
      return [node.first, ...unions, ...node.orderBy.map(({ value }) => value), node.limit, node.offset];
    }
    case 'statement': {
      const assignments = node.assignments.flatMap(({ member, value }) => [member, value]);
      return [node.target.value, ...assignments, node.where, node.query];
    }
    default:
      return [];
  }
}

import type { Node } from 'web-tree-sitter';
import type { NodeKinds } from './node-kinds.ts';

export interface FunctionMeasures {
  name: string;
  line: number;
  /** McCabe's number: one more than the decisions, without those of the functions inside it. */
  complexity: number;
  /** How deep its conditions and loops go. */
  nesting: number;
  /** In lines. */
  length: number;
  parameters: number;
}

export interface MeasuredFunction {
  measures: FunctionMeasures;
  /** Offsets into the text. */
  start: number;
  end: number;
  /** How many functions hold it. */
  depth: number;
}

const ANONYMOUS = '(anonymous)';
const DEFAULT_CASE = /^(case\s+_\s*:|_\s*=>)/;
const AFTER_ELSE = /\belse\s*$/;
const PLAIN_NAME = /^[\p{L}\p{N}_$#.?!=-]{1,100}$/u;
const NO_PARAMETER = /comment$|_separator$|^(self|receiver)_parameter$/;
/** Finding a node's parent starts from the root, so it is not done in absurdly deep code. */
const DEEPEST_NAMED = 50;

/** `nodes` are those of `kinds`, in the order of the text. A function with a syntax error in it is left out. */
export function measureFunctions(nodes: Node[], kinds: NodeKinds, text: string): MeasuredFunction[] {
  const found: MeasuredFunction[] = [];
  // The functions around the current node, each with the ends of its open blocks.
  const open: { measures: FunctionMeasures; end: number; blockEnds: number[] }[] = [];
  for (const node of nodes) {
    const meaning = kinds.get(node.type);
    const start = node.startIndex;
    while ((open.at(-1)?.end ?? Infinity) <= start) open.pop();
    if (meaning === 'function') {
      if (!hasBody(node)) continue;
      const measures = measuresOf(node, open.length);
      if (!node.hasError) found.push({ measures, start, end: node.endIndex, depth: open.length });
      open.push({ measures, end: node.endIndex, blockEnds: [] });
      continue;
    }
    const current = open.at(-1);
    // Ruby's keywords have the names of its statements.
    if (!current || node.isNamed === (meaning === 'operator')) continue;
    const { measures, blockEnds } = current;
    const isBranch = meaning === 'branch' && !DEFAULT_CASE.test(text.slice(start, start + 20));
    if (isBranch || meaning === 'block' || meaning === 'operator') measures.complexity++;
    if (meaning !== 'block' && meaning !== 'switch') continue;
    while ((blockEnds.at(-1) ?? Infinity) <= start) blockEnds.pop();
    const isElseIf = node.type.startsWith('if_') && AFTER_ELSE.test(text.slice(Math.max(0, start - 20), start));
    if (!isElseIf) blockEnds.push(node.endIndex);
    measures.nesting = Math.max(measures.nesting, blockEnds.length);
  }
  return found;
}

/** Ruby's empty methods have no body either. */
function hasBody(node: Node): boolean {
  return node.childForFieldName('body') !== null;
}

function measuresOf(node: Node, depth: number): FunctionMeasures {
  const ownName = node.childForFieldName('name');
  const name = (ownName ?? (depth < DEEPEST_NAMED ? bindingOf(node) : null))?.text ?? '';
  const { row } = (ownName ?? node).startPosition;
  return {
    name: PLAIN_NAME.test(name) ? name : ANONYMOUS,
    line: row + 1,
    complexity: 1,
    nesting: 0,
    length: node.endPosition.row - row + 1,
    parameters: parameterCount(node),
  };
}

/** The variable, member or key that a function without a name is given to. */
function bindingOf({ parent }: Node): Node | null {
  if (!parent || !/declarator$|^assignment|^pair$|field_definition$/.test(parent.type)) return null;
  return parent.firstNamedChild?.type === 'accessibility_modifier'
    ? parent.childForFieldName('name')
    : parent.firstNamedChild;
}

function parameterCount(node: Node): number {
  const list = node.childForFieldName('parameters');
  if (!list) return node.childForFieldName('parameter') ? 1 : 0;
  let count = 0;
  for (const parameter of list.namedChildren) {
    if (NO_PARAMETER.test(parameter.type)) continue;
    // Go declares several at once: `a, b int`.
    const names = parameter.type === 'parameter_declaration' ? parameter.childrenForFieldName('name').length : 1;
    count += Math.max(1, names);
  }
  return count;
}

// What analyses and rules ask of a text, answered from its syntax alone.
import { stringValue, tokenize } from './syntax/lexer.ts';
import { COMPARISONS } from './syntax/operators.ts';
import { parse } from './syntax/parse.ts';
import { type Language, type Node, nodesOf, type Path, ungrouped } from './syntax/tree.ts';

export interface Comparison {
  left: Node;
  operator: string;
  right: Node;
}

/** The tree of a text, without the parentheses around it. */
export function treeOf(text: string, language: Language = 'expression'): Node {
  return ungrouped(parse(text, language).tree);
}

export function pathsIn(tree: Node): Path[] {
  return nodesOf(tree).filter((node) => node.kind === 'path');
}

/** Each comparison twice, once from each side; the operator is as written. */
export function comparisonsIn(tree: Node): Comparison[] {
  return nodesOf(tree).flatMap((node) => {
    const [only] = node.kind === 'operation' ? node.rest : [];
    if (node.kind !== 'operation' || !only || !COMPARISONS.includes(only.operator.text)) return [];
    const [left, operator, right] = [ungrouped(node.first), only.operator.text, ungrouped(only.operand)];
    return [
      { left, operator, right },
      { left: right, operator, right: left },
    ];
  });
}

/** The name of the variable that a node is, with no member after it. */
export function variableOf(node: Node | undefined): string | undefined {
  return node?.kind === 'path' && node.steps.length === 0 ? node.variable?.text : undefined;
}

/** The values of the string literals, in order. */
export function stringsIn(text: string): string[] {
  return tokenize(text, 'xpath')
    .filter(({ kind }) => kind === 'string')
    .map(stringValue);
}

import { treeOf } from '../../../language/reading.ts';
import { type Node, nodesOf, ungrouped } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const nestedIfExpression: ReviewRule = {
  id: 'nested-if-expression',
  category: 'upkeep',
  severity: 'info',
  title: 'An expression nests if inside if',
  why: 'The branches are hidden in a dialog, so the diagram looks simpler than the logic is.',
  fix: 'Model the checks as decisions, or move them to a sub-microflow.',
  practice: 'keep-microflows-small',
  page: 'refguide/general-best-practices',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    // A chain of `else if` reads as a table, and is left alone.
    return flow.expressions
      .filter(({ source }) => source.includes('then') && nodesOf(treeOf(source)).some(hasIfInThen))
      .map(({ step }) => flow.problem(step, 'has an if inside the then of another.'));
  },
};

function hasIfInThen(node: Node): boolean {
  return node.kind === 'conditional' && node.branches.some(({ result }) => ungrouped(result).kind === 'conditional');
}

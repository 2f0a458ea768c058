import { comparisonsIn, treeOf, variableOf } from '../../../language/reading.ts';
import { print } from '../../../language/syntax/print.ts';
import type { Node } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Activity } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const operationOnItself: ReviewRule = {
  id: 'operation-on-itself',
  category: 'correctness',
  severity: 'warning',
  title: 'A list or value is combined or compared with itself',
  why: 'The result is known beforehand, or the list only doubles: another variable was meant.',
  fix: 'Choose the variable that was meant.',
  practice: 'trace-every-path',
  page: 'refguide/change-list',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const onLists = flow.activities.flatMap((activity) => {
      const does = doneToItself(activity);
      return does ? flow.problem(activity, does) : [];
    });
    const inExpressions = flow.expressions
      .filter(({ source }) => source.indexOf('$') < source.lastIndexOf('$'))
      .flatMap(({ step, source }) => {
        const same = comparisonsIn(treeOf(source)).find(
          ({ left, right }) => left.kind === 'path' && left.variable && textOf(left) === textOf(right),
        );
        return same ? flow.problem(step, `compares ${textOf(same.left)} with itself.`) : [];
      });
    return [...onLists, ...inExpressions];
  },
};

const textOf = (node: Node): string => print(node, 'expression');

function doneToItself({ action }: Activity): string | undefined {
  if (action.kind === 'change list' && variableOf(treeOf(action.value)) === action.variable) {
    if (action.operation === 'add') return `adds $${action.variable} to itself.`;
    if (action.operation === 'set') return `replaces $${action.variable} with itself.`;
  }
  // A union with itself is the usual way to drop duplicates or to copy a list, and so is an intersection.
  if (action.kind !== 'list operation' || action.variable !== action.otherVariable) return undefined;
  if (action.operation === 'subtract') return `subtracts $${action.variable} from itself.`;
  return action.operation === 'equals' ? `compares $${action.variable} with itself.` : undefined;
}

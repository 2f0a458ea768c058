import { comparisonsIn, pathsIn, treeOf } from '../../../language/reading.ts';
import { print } from '../../../language/syntax/print.ts';
import { type Node, nodesOf, operandsOf } from '../../../language/syntax/tree.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import { comparisonOf } from '../facts/conditions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

/** These functions treat `empty` and `''` alike. */
const TESTS_BOTH = ['trim', 'length', 'isMatch'];

export const incompleteEmptyCheck: ReviewRule = {
  id: 'incomplete-empty-check',
  category: 'correctness',
  severity: 'warning',
  title: 'A check for no text misses one of its two forms',
  why: "A string without text is either empty or '', and these are not equal, so one of them slips through.",
  fix: "Compare trim(value) with '', which covers both.",
  practice: 'check-for-empty',
  page: 'refguide/special-checks',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    const problems = flow.expressions
      .filter(({ source }) => source.includes('='))
      .flatMap(({ step, source }) =>
        emptyChecksIn(treeOf(source)).flatMap(({ operand, other }) => {
          const missed = other === 'empty' ? "''" : 'empty';
          const matters = missed === 'empty' ? mayBeEmpty(operand) : isRequiredText(operand, flow, inspection.app);
          if (!matters || isCovered(operand, missed, flow)) return [];
          return flow.problem(step, `compares ${operand} with ${other}, but never with ${missed}.`);
        }),
      );
    for (const { step, source, purpose } of flow.expressions) {
      const operands = purpose === 'condition' ? nodesOf(treeOf(source)).flatMap(undoneChecksIn) : [];
      for (const operand of operands)
        problems.push(flow.problem(step, `takes '' in ${operand} for text, since it is not empty.`));
    }
    return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  },
};

/** What is tested as in `trim(x) != '' or x != empty`, where the second test undoes the first. */
function undoneChecksIn(node: Node): string[] {
  const joint = node.kind === 'operation' ? node.rest[0]?.operator.text : undefined;
  if (node.kind !== 'operation' || (joint !== 'and' && joint !== 'or')) return [];
  const tests = operandsOf(node)
    .flatMap((operand) => comparisonOf(operand) ?? [])
    .filter(({ operator }) => operator === (joint === 'or' ? '!=' : '='));
  const trimmed = tests.flatMap(({ left, right }) =>
    left.kind === 'call' && left.name.text === 'trim' && right.kind === 'string' && right.value === ''
      ? left.arguments.map((each) => print(each, 'expression'))
      : [],
  );
  const plain = tests.filter(({ right }) => right.kind === 'empty').map(({ left }) => print(left, 'expression'));
  return plain.filter((operand) => operand.includes('/') && trimmed.includes(operand));
}

/** A variable usually starts as '', a parameter is what its callers make it, and `$latestError` is always filled. */
function mayBeEmpty(operand: string): boolean {
  return operand.includes('/') && !operand.startsWith('$latest');
}

/** A text that the flow validates: a user who clears its input leaves '' in it. */
function isRequiredText(operand: string, flow: FlowFacts, app: App): boolean {
  return flow.ofKind('validation feedback').some(({ action }) => {
    const attribute = app.find(action.attribute, 'attribute');
    const isText = attribute?.type === 'String';
    return isText && operand === `$${action.variable}/${attribute.name}`;
  });
}

function isCovered(operand: string, missed: string, flow: FlowFacts): boolean {
  const isOperand = (node: Node | undefined): boolean => node?.kind === 'path' && print(node, 'expression') === operand;
  const testsBoth = (node: Node): boolean =>
    node.kind === 'call' && TESTS_BOTH.includes(node.name.text) && isOperand(node.arguments[0]);
  return flow.expressions.some(({ source, purpose }) => {
    const tree = treeOf(source);
    // Handed to a rule or an action, the value may be checked there.
    if (missed !== 'empty' && purpose === 'argument' && pathsIn(tree).some(isOperand)) return true;
    return (
      nodesOf(tree).some(testsBoth) ||
      emptyChecksIn(tree).some((check) => check.operand === operand && check.other === missed)
    );
  });
}

/** The variables and members that are compared with `empty` or with `''`. */
function emptyChecksIn(tree: Node): { operand: string; other: string }[] {
  return comparisonsIn(tree).flatMap(({ left, operator, right }) => {
    const isNoText = right.kind === 'empty' || (right.kind === 'string' && right.value === '');
    if (left.kind !== 'path' || !left.variable || !isNoText || (operator !== '=' && operator !== '!=')) return [];
    return { operand: print(left, 'expression'), other: print(right, 'expression') };
  });
}

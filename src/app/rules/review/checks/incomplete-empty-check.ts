import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type ReviewRule } from '../rule.ts';

/** A literal, which is skipped, or a variable or member that is compared with no text. */
const COMPARISON = /'(?:[^']|'')*'|(?=\$)(?<!\+\s*)(\$\w+(?:\/[\w.]+)*)\s*!?=\s*(''(?!')|empty\b)/g;

export const incompleteEmptyCheck: ReviewRule = {
  id: 'incomplete-empty-check',
  category: 'correctness',
  severity: 'warning',
  title: 'A check for no text misses one of its two forms',
  why: "A string without text is either empty or '', and these are not equal, so one of them slips through.",
  fix: "Compare trim(value) with '', which covers both.",
  practice: 'check-for-empty',
  page: 'refguide/special-checks',
  kinds: FLOWS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    const problems = flow.expressions.flatMap(({ step, source }) =>
      [...source.matchAll(COMPARISON)].flatMap(([, operand, other]) => {
        if (!operand) return [];
        const missed = other === 'empty' ? "''" : 'empty';
        const matters = missed === 'empty' ? mayBeEmpty(operand, flow) : isRequiredText(operand, flow, inspection.app);
        if (!matters || isCovered(operand, missed, flow)) return [];
        return flow.problem(step, `compares ${operand} with ${other}, but never with ${missed}.`);
      }),
    );
    return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  },
};

/** A variable that the flow itself makes is usually started as '', and a built-in one is never empty. */
function mayBeEmpty(operand: string, flow: FlowFacts): boolean {
  return operand.includes('/') ? !operand.startsWith('$latest') : flow.sourcesOf(operand.slice(1)).length === 0;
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
  const name = operand.replace(/[$.]/g, '\\$&');
  const check = new RegExp(
    `${name}\\s*!?=\\s*${missed}|${missed}\\s*!?=\\s*${name}\\b|(trim|length|isMatch)\\s*\\(\\s*${name}\\b`,
  );
  // Handed to a rule or an action as it is, the value may be checked there.
  return flow.expressions
    .filter(({ source }) => source.includes(operand))
    .some(({ source, purpose }) => check.test(source) || (missed !== 'empty' && purpose === 'argument'));
}

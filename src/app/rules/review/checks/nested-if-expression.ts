import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type ReviewRule } from '../rule.ts';

export const nestedIfExpression: ReviewRule = {
  id: 'nested-if-expression',
  category: 'upkeep',
  severity: 'info',
  title: 'An expression nests if inside if',
  why: 'The branches are hidden in a dialog, so the diagram looks simpler than the logic is.',
  fix: 'Model the checks as decisions, or move them to a sub-microflow.',
  practice: 'keep-microflows-small',
  page: 'refguide/general-best-practices',
  kinds: FLOWS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    // A chain of `else if` reads as a table, and is left alone.
    return flow.expressions
      .filter(({ source }) => /\bthen[\s(]*if\b/.test(source.replace(/'[^']*'/g, '')))
      .map(({ step }) => flow.problem(step, 'has an if inside the then of another.'));
  },
};

import { comparisonsIn, pathsIn, treeOf, variableOf } from '../../../language/reading.ts';
import { print } from '../../../language/syntax/print.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { type ActivityOf, isActivityOf } from '../../../model/flows/flow.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Problem } from '../../rule.ts';
import type { FlowFacts } from '../facts/flow.ts';
import { widgetAround } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const duplicateCheckFindsItself: ReviewRule = {
  id: 'duplicate-check-finds-itself',
  category: 'correctness',
  severity: 'warning',
  title: 'A check for duplicates finds the object itself',
  why: 'A stored object matches its own values, so it cannot be saved again unless they change.',
  fix: 'Add [id != $Object] to the XPath.',
  practice: 'trace-every-path',
  page: 'refguide/xpath-constraints',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const validated = new Set(flow.ofKind('validation feedback').map(({ action }) => action.variable));
    if (validated.size === 0 || flow.expressions.some(({ source }) => source.includes('isNew'))) return [];
    return flow.ofKind('retrieve').flatMap((retrieve) => {
      const own = [...validated].find((variable) => matchesItself(retrieve, variable, flow));
      return own && asksWhetherAny(retrieve.result, flow) && savesStoredObjects(element, inspection)
        ? flow.problem(retrieve, `looks for a duplicate of $${own}, and does not leave that object out.`)
        : [];
    });
  },
};

/** Whether a retrieve asks for `Name = $Variable/Name`, and has no part that could set the object apart. */
function matchesItself(retrieve: ActivityOf<'retrieve'>, variable: string, flow: FlowFacts): boolean {
  const tree = treeOf(retrieve.action.xpath, 'xpath');
  const comparisons = comparisonsIn(tree);
  return (
    flow.typesAt(variable, retrieve).includes(retrieve.action.entity) &&
    pathsIn(tree).every((path) => variableOf(path) !== variable) &&
    comparisons.every(({ operator }) => operator === '=') &&
    comparisons.some(({ left, right }) => print(right, 'xpath') === `$${variable}/${print(left, 'xpath')}`)
  );
}

/** Whether a result, or its count, is only tested for being none. */
function asksWhetherAny(variable: string, flow: FlowFacts): boolean {
  const uses = flow.usesOf(variable);
  return (
    uses.length > 0 &&
    uses.every(({ step }) => {
      if (isActivityOf(step, 'aggregate'))
        return step.action.operation === 'count' && asksWhetherAny(step.result, flow);
      const tests = ['= empty', '!= empty', '= 0', '!= 0', '> 0', '< 1', '>= 1'].map((test) => `$${variable} ${test}`);
      return step.kind === 'decision' && tests.includes(print(treeOf(step.expression), 'expression'));
    })
  );
}

/** Whether a page that calls the flow is opened with an object at hand. A form for new objects only is not at fault. */
function savesStoredObjects(flow: Element, inspection: Inspection): boolean {
  const { graph } = inspection;
  return graph
    .to(flow)
    .flatMap(({ from }) => (from.kind === 'page' ? graph.to(from) : []))
    .some((opening) => showsPage(widgetAround(opening, inspection, () => true)));
}

function showsPage(widget: Widget | undefined): boolean {
  return [...(widget?.events ?? []), ...(widget?.custom?.properties ?? [])].some(
    ({ action }) => action?.kind === 'show page',
  );
}

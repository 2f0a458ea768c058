import { inWords, lastPart } from '../../../../platform/text.ts';
import { pathsIn, treeOf } from '../../../language/reading.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import { callsOf } from '../facts/actions.ts';
import { adds } from '../facts/conditions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

const IDENTIFIER = /\b(id|code|number|nummer|numero|nr|no)$/;
const PLACE = /version|sequence|sort|line|row|step|page/;

export const numberFromHighest: ReviewRule = {
  id: 'number-from-highest',
  category: 'correctness',
  severity: 'warning',
  title: 'A new number is made from the highest one so far',
  why: 'Two users who do this at once get the same number. As text, 9 also sorts after 10.',
  fix: 'Use an AutoNumber attribute, and build any longer code from it.',
  practice: 'number-objects-with-autonumber',
  page: 'refguide/attributes',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.ofKind('retrieve').flatMap((activity) => {
      const { range, sorting, xpath } = activity.action;
      const [key] = sorting;
      if (!range.first || !key?.descending) return [];
      const name = lastPart(key.attribute);
      if (!IDENTIFIER.test(inWords(name)) || PLACE.test(inWords(name))) return [];
      // A constraint on the same attribute finds a neighbor, as for moving an item.
      if (pathsIn(treeOf(xpath, 'xpath')).some(({ steps }) => steps.at(-1)?.text === name)) return [];
      const callees = callsOf(flow, inspection.app)
        .filter((call) => flow.usesOf(activity.result).some(({ step }) => step === call.step))
        .map(({ callee }) => inspection.flow(callee));
      return [flow, ...callees].some((each) => countsOn(key.attribute, each))
        ? flow.problem(activity, `takes the highest ${name}, from which the next one is made.`)
        : [];
    });
  },
};

/** Whether a flow reads an attribute, adds to something, and sets the attribute. */
function countsOn(attribute: string, flow: FlowFacts): boolean {
  const trees = flow.expressions.map(({ source }) => treeOf(source));
  return (
    flow.ofKind('create', 'change').some(({ action }) => action.changes.some((each) => each.attribute === attribute)) &&
    trees.flatMap(pathsIn).some(({ steps }) => steps.at(-1)?.text === lastPart(attribute)) &&
    trees.some(adds)
  );
}

import { inWords, lastPart } from '../../../../platform/text.ts';
import { treeOf, variableOf } from '../../../language/reading.ts';
import { nodesOf } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import { subjectOf } from '../facts/actions.ts';
import { adds } from '../facts/conditions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

/** The names of attributes that are meant to hold a count or a place in a list, in English, Dutch or German. */
const HOLDS_COUNT =
  /(?<!ac|dis)count|total|totaal|amount|size|aantal|anzahl|(number|num|nr|no) of|sequence|position|sort|index/;

export const numberFromCount: ReviewRule = {
  id: 'number-from-count',
  category: 'correctness',
  severity: 'warning',
  title: 'A new number is made by counting the objects',
  why: 'After a delete, or when two users do this at once, the same number is given out twice.',
  fix: 'Use an AutoNumber attribute, and build any longer code from it.',
  practice: 'number-objects-with-autonumber',
  page: 'refguide/attributes',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const changes = flow
      .ofKind('create', 'change')
      .flatMap((activity) => activity.action.changes.map((change) => ({ activity, ...change })))
      .filter(({ attribute }) => attribute !== '' && !HOLDS_COUNT.test(inWords(lastPart(attribute))));
    return changes.flatMap(({ activity, attribute, value }) => {
      const own =
        activity.action.kind === 'create' ? [activity.action.entity] : flow.typesAt(subjectOf(activity), activity);
      const counted = countsBehind(value, flow, new Set()).find(({ entity }) => own.includes(entity));
      const isNew = flow.sourcesOf(subjectOf(activity)).some(({ action }) => action.kind === 'create');
      if (!counted || !(isNew || adds(treeOf(value)))) return [];
      return flow.problem(activity, `makes ${lastPart(attribute)} from the number of objects in $${counted.list}.`);
    });
  },
};

/** The lists from the database whose size goes into an expression, directly or through variables. */
function countsBehind(source: string, flow: FlowFacts, followed: Set<string>): { list: string; entity: string }[] {
  const nodes = nodesOf(treeOf(source));
  const lists = nodes.flatMap((node) =>
    node.kind === 'call' && node.name.text === 'length' ? (variableOf(node.arguments[0]) ?? []) : [],
  );
  const values: string[] = [];
  for (const variable of nodes.flatMap((node) => variableOf(node) ?? [])) {
    if (followed.has(variable)) continue;
    followed.add(variable);
    for (const { action } of flow.sourcesOf(variable)) {
      if (action.kind === 'aggregate' && action.operation === 'count') lists.push(action.variable);
      if (action.kind === 'create variable') values.push(action.value);
    }
  }
  const own = lists.flatMap((list) =>
    flow.sourcesOf(list).flatMap(({ action }) => (action.kind === 'retrieve' ? { list, entity: action.entity } : [])),
  );
  return [...own, ...values.flatMap((value) => countsBehind(value, flow, followed))];
}

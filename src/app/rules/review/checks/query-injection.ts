import { inWords } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import type { Activity } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { InputTracer } from '../facts/user-input.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

const QUERY_LANGUAGE = /\b(sql|oql|x ?path)\b/;
const QUERY_PARAMETER = /\b(statement|query|constraint)$/;

export const queryInjection: ReviewRule = {
  id: 'query-injection',
  category: 'security',
  severity: 'error',
  title: "A query is joined from a user's text",
  why: 'A quote in the text ends the literal, and what follows it runs as part of the query, usually without access rules.',
  fix: 'Keep the statement fixed, and pass the value as a parameter of the query.',
  practice: 'pass-query-values-as-parameters',
  page: 'howto/security/best-practices-security',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.ofKind('call java', 'query database').flatMap((activity) => {
      const inputs = statementsOf(activity)
        .flatMap((statement) => new InputTracer(inspection).inputsOf(statement, flow, activity))
        .filter(({ isJoined }) => isJoined);
      const sources = listOf(inputs.map(({ source }) => source));
      return sources
        ? flow.problem(activity, `runs a statement that is joined from ${sources}, which a user supplies.`)
        : [];
    });
  },
};

/** The expressions that an activity runs as OQL, XPath or SQL. */
function statementsOf({ action }: Activity): string[] {
  if (action.kind === 'query database') return [action.sql];
  if (action.kind !== 'call java') return [];
  const { target, arguments: given } = action.call;
  const runsQueries = QUERY_LANGUAGE.test(inWords(target.replace('.', ' '))) || /database/i.test(target);
  return given
    .filter(({ parameter }) => {
      const words = inWords(parameter);
      return QUERY_LANGUAGE.test(words) || (runsQueries && QUERY_PARAMETER.test(words));
    })
    .flatMap(({ expression }) => expression ?? []);
}

import { brief } from '../../../../platform/text.ts';
import { expressionsIn, KINDS_WITH_EXPRESSIONS } from '../../../analysis/expressions/expressions.ts';
import type { PlacedExpression } from '../../../analysis/expressions/placed.ts';
import { argumentFaults, endsWithoutValue, missingVariables } from '../../../analysis/expressions/step-faults.ts';
import { Adviser } from '../../../language/advice.ts';
import { checkAmong } from '../../../language/check.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { closestWidget, widgetsOf } from '../../../model/pages/walk.ts';
import type { Problem } from '../../rule.ts';
import { brokenNames } from '../facts/broken-names.ts';
import { whileMerging } from '../facts/merge.ts';
import type { Inspection } from '../inspection.ts';
import { type ReviewRule, SCREENS } from '../rule.ts';
import { brokenReference } from './broken-reference.ts';

/** Later faults of a text are often the echo of the first. */
const MOST_FAULTS = 3;

export const invalidExpression: ReviewRule = {
  id: 'invalid-expression',
  category: 'correctness',
  severity: 'error',
  title: 'An expression, XPath or OQL query is not valid',
  why: 'Studio Pro does not run an app with such an error, and a tool that wrote it into the model may not have noticed.',
  fix: 'Correct the text where the message says, and check it again with check_expression.',
  practice: 'check-expressions',
  page: 'refguide/expressions',
  kinds: KINDS_WITH_EXPRESSIONS,
  withheld: whileMerging,

  check(element: Element, inspection: Inspection): Problem[] {
    const isCovered = inspection.rules.has(brokenReference.id) && brokenReference.kinds.includes(element.kind);
    const reported = isCovered ? brokenNames(element, inspection).map(({ name }) => name) : [];
    const inTexts = expressionsIn(inspection.app, element).flatMap((placed) => {
      const faults = faultsOf(placed, reported);
      return faults ? problemAt(element, inspection, placed, `has an invalid ${placed.purpose}. ${faults}`) : [];
    });
    return [...inTexts, ...inSteps(element, inspection)];
  },
};

/** Each fault in a sentence or two, but for those at a name that is `reported` already. */
function faultsOf({ text, language, environments }: PlacedExpression, reported: string[]): string {
  const { faults: all, environment } = checkAmong(text, language, environments);
  const faults = all.filter(({ start, end }) => {
    const written = text.slice(text[start] === '@' ? start + 1 : start, end);
    return !reported.some((name) => written === name || written.startsWith(`${name}.`));
  });
  if (faults.length === 0) return '';
  const problems = new Adviser(text, language, environment).problems(faults, MOST_FAULTS);
  const sentences = problems.slice(0, MOST_FAULTS).map(({ message, start, end, suggestion }) => {
    const advice = suggestion && suggestion.length <= 200 ? ` Write \`${suggestion}\`.` : '';
    return `At \`${brief(text.slice(start, end))}\`: ${brief(message, 300)}${advice}`;
  });
  if (faults.length > MOST_FAULTS) sentences.push(`And ${faults.length - MOST_FAULTS} more.`);
  return sentences.join(' ');
}

function problemAt(
  element: Element,
  inspection: Inspection,
  { partId, purpose }: Pick<PlacedExpression, 'partId' | 'purpose'>,
  says: string,
): Problem {
  if (isKind(element, ...FLOW_KINDS)) {
    const problem = inspection.flow(element).problem({ id: partId }, says);
    return { ...problem, location: `${problem.location}: ${purpose}` };
  }
  const widgets = isKind(element, ...SCREENS) ? widgetsOf(inspection.app.contentOf(element)) : [];
  const placed = widgets.find(({ widget }) => widget.id === partId);
  const name = closestWidget(placed, (widget) => widget.name !== '')?.name;
  return name
    ? { location: `${name}: ${purpose}`, message: `\`${name}\` ${says}` }
    : { location: purpose, message: `It ${says}` };
}

function inSteps(element: Element, inspection: Inspection): Problem[] {
  if (!isKind(element, ...FLOW_KINDS)) return [];
  const flow = inspection.app.contentOf(element);
  const ofArguments = argumentFaults(inspection.app, flow).map(({ step, target, parameter, fault }) => {
    const says =
      fault === 'missing'
        ? `gives no value for the parameter ${parameter} of ${target}.`
        : `passes ${parameter}, which is no parameter of ${target}.`;
    return problemAt(element, inspection, { partId: step.id, purpose: `argument ${parameter}` }, says);
  });
  const ofEnds = endsWithoutValue(flow).map(({ id }) => {
    const says = `has no value, though the flow returns ${flow.returnType?.name}.`;
    return problemAt(element, inspection, { partId: id, purpose: 'return value' }, says);
  });
  const ofVariables = missingVariables(inspection.app, flow).map(({ step, variable }) => {
    const says = `works on $${variable}, and there is no such variable here.`;
    return problemAt(element, inspection, { partId: step.id, purpose: `$${variable}` }, says);
  });
  return [...ofArguments, ...ofEnds, ...ofVariables];
}

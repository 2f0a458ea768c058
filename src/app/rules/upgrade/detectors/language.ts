// Detectors for expressions, XPath and OQL, which look at their syntax trees.
import { brief } from '../../../../platform/text.ts';
import { check } from '../../../language/check.ts';
import { guessLanguage, parse } from '../../../language/syntax/parse.ts';
import { type Call, type Language, type Node, nodesOf, ungrouped } from '../../../language/syntax/tree.ts';
import type { Type } from '../../../language/types.ts';
import { placeOf } from '../../finding.ts';
import type { ElementExpression, UpgradeContext } from '../context.ts';
import { type Detector, type Hit, hitsAt } from '../rule.ts';

export interface Parsed extends ElementExpression {
  tree: Node;
}

export interface TextFilter {
  language: Language;
  /** Nanoflows and pages run in the client. By default, either side. */
  side?: 'server' | 'client';
  /** What a text must have to be worth parsing. */
  having?: RegExp;
}

/** One finding for each text in which the test holds for some part. The finding quotes the first such part. */
export function inTexts({ language, side, having }: TextFilter, test: (node: Node, text: Parsed) => unknown): Detector {
  return (context: UpgradeContext): Hit[] => {
    const texts = language === 'oql' ? context.once(queriesOf) : context.expressions;
    return texts.flatMap((expression) => {
      const { text, element, environments, partId, purpose } = expression;
      const isInScope = expression.language === language && (!side || environments[0].side === side);
      if (!isInScope || (having && !having.test(text))) return [];
      const parsed = { ...expression, tree: parse(text, language).tree };
      const node = nodesOf(parsed.tree).find((each) => test(each, parsed));
      if (!node) return [];
      const widget = context.once(widgetNames).get(partId);
      const location = widget ? `${purpose} of ${widget}` : purpose;
      return hitsAt(placeOf(element), `Has ${brief(sourceOf(node, parsed), 120)}`, location);
    });
  };
}

export function callsOf(
  names: RegExp,
  side?: TextFilter['side'],
  test: (call: Call) => unknown = (): true => true,
): Detector {
  return inTexts(
    { language: 'expression', side, having: /\(/ },
    (node) => node.kind === 'call' && names.test(node.name.text) && test(node),
  );
}

/** The two sides of `=` or `!=`, in either order; none for any other node. */
export function comparedIn(node: Node): [Node, Node][] {
  const [only, more] = node.kind === 'operation' ? node.rest : [];
  if (node.kind !== 'operation' || !only || more || !['=', '!='].includes(only.operator.text)) return [];
  const [left, right] = [ungrouped(node.first), ungrouped(only.operand)];
  return [
    [left, right],
    [right, left],
  ];
}

export function hasOperator(node: Node, ...operators: string[]): boolean {
  return node.kind === 'operation' && node.rest.some(({ operator }) => operators.includes(operator.text));
}

/** Sums with a token, such as `[%CurrentDateTime%] - [%DayLength%]`, are no arithmetic to Mendix. */
export function isArithmetic(node: Node): boolean {
  return hasOperator(node, '+', '-', '*', 'div', 'mod') && !nodesOf(node).some(({ kind }) => kind === 'token');
}

export const stringIn = (node: Node | undefined): string | undefined =>
  node?.kind === 'string' ? node.value : undefined;

export const sourceOf = ({ start, end }: Node, { text }: Parsed): string => text.slice(start, end);

export function typeOf(node: Node, parsed: Parsed): Type {
  return check(sourceOf(node, parsed), parsed.language, { ...parsed.environments[0], expected: undefined }).type;
}

function widgetNames({ widgets }: UpgradeContext): Map<string, string> {
  return new Map(widgets.map(({ widget }) => [widget.id, widget.name]));
}

/** The queries of data sets and views, and those that a flow gives as a whole text to the OQL module. */
function queriesOf({ expressions, steps }: UpgradeContext): ElementExpression[] {
  const calls = new Set(
    steps.flatMap(({ step }) => {
      const isOql =
        step.kind === 'activity' && step.action.kind === 'call java' && step.action.call.target.startsWith('OQL.');
      return isOql ? step.id : [];
    }),
  );
  return expressions.flatMap((expression): ElementExpression[] => {
    if (expression.language === 'oql') return [expression];
    const text = calls.has(expression.partId) ? stringIn(parse(expression.text, 'expression').tree) : undefined;
    return text && guessLanguage(text) === 'oql' ? [{ ...expression, language: 'oql', text }] : [];
  });
}

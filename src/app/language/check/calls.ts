import { countOf } from '../../../platform/text.ts';
import { type Environment, isAtLeast } from '../schema.ts';
import { meantNames } from '../spelling.ts';
import { LANGUAGE_NAMES } from '../syntax/operators.ts';
import { parse } from '../syntax/parse.ts';
import { fitted } from '../syntax/rewrite.ts';
import { type Call, type Language, type Node, spanOf } from '../syntax/tree.ts';
import { aType, BOOLEAN, DATE_TIME, DECIMAL, INTEGER, STRING, type Type, UNKNOWN } from '../types.ts';
import { falseFriend } from './false-friends.ts';
import type { Findings } from './findings.ts';
import { equivalentsOf } from './foreign-functions.ts';
import {
  FUNCTIONS,
  isUnitKind,
  type ParameterKind,
  type Signature,
  signatureText,
  takesUnit,
  UNITS,
} from './functions.ts';

/** What the check of a call needs from the checker of its language. */
interface CallContext {
  readonly language: Language;
  readonly text: string;
  readonly environment: Environment;
  readonly findings: Findings;
  typeOf(node: Node): Type;
  commonType(nodes: Node[], types: Type[], subject: string): Type;
  fits(node: Node, type: Type, wanted: Type): boolean;
  conversions(node: Node, type: Type, wanted: Type): string[];
  rewrites(call: Call): string[];
  source(node: Node): string;
  enclosed(node: Node): string;
}

const PARAMETER_TYPES: Partial<Record<ParameterKind, Type>> = {
  String: STRING,
  Integer: INTEGER,
  Number: DECIMAL,
  Boolean: BOOLEAN,
  DateTime: DATE_TIME,
};

/** Checks a call against the signatures of its function, and gives the type of its result. */
export function callType(checker: CallContext, call: Call): Type {
  const { language, findings } = checker;
  const name = language === 'oql' ? call.name.text.toUpperCase() : call.name.text;
  const all = FUNCTIONS[language].get(name);
  const types = call.arguments.map((node, index) => (index === 0 && takesUnit(name) ? STRING : checker.typeOf(node)));
  if (!all)
    return reportForeign(checker, call, types, `${LANGUAGE_NAMES[language]} has no function ${call.name.text}.`);

  const { side, schema } = checker.environment;
  const onSide = all.filter((each) => !side || !each.side || each.side === side);
  const available = onSide.filter(
    ({ since, until }) => isAtLeast(schema.version, since ?? '0') && !(until && isAtLeast(schema.version, until)),
  );
  const [first] = onSide;
  if (!first) return findings.report(call.name, `${name} works only in the client: in nanoflows and on pages.`);
  if (available.length === 0) {
    const why = first.until ? `was removed in Mendix ${first.until}` : `needs Mendix ${first.since} or later`;
    return reportForeign(
      checker,
      call,
      types,
      `${name} ${why}${schema.version && `, and the app has ${schema.version}`}.`,
    );
  }

  const counted = available.filter((each) => takesCount(each, types.length));
  const fits = (signature: Signature): boolean => takes(checker, signature, call.arguments, types);
  const signature = counted.find(fits) ?? counted[0];
  if (!signature) return reportCount(checker, call, available);
  if (
    !fits(signature) &&
    types.length === 2 &&
    takes(checker, signature, call.arguments.toReversed(), types.toReversed())
  ) {
    const swapped = `${call.name.text}(${call.arguments
      .map((node) => checker.source(node))
      .reverse()
      .join(', ')})`;
    return findings.report(call, `The arguments are in the wrong order for ${signatureText(signature)}.`, () => [
      swapped,
    ]);
  }
  for (const [index, node] of call.arguments.entries()) {
    checkArgument(checker, call, kindAt(signature, index), node, types[index] ?? UNKNOWN);
  }
  const results = counted.filter(fits).map(({ result }) => result);
  if (results.length > 1 && results.some((result) => result !== signature.result)) return UNKNOWN;
  if (signature.result !== 'common') return signature.result;
  return fits(signature) ? checker.commonType(call.arguments, types, `The arguments of ${name}`) : UNKNOWN;
}

function takesCount({ required, repeats, parameters }: Signature, count: number): boolean {
  return count >= required && (repeats || count <= parameters.length);
}

function takes(checker: CallContext, signature: Signature, nodes: Node[], types: Type[]): boolean {
  const isAccepted = (node: Node, index: number): boolean =>
    accepts(checker, kindAt(signature, index), node, types[index] ?? UNKNOWN);
  return takesCount(signature, nodes.length) && nodes.every(isAccepted);
}

function kindAt({ parameters }: Signature, index: number): ParameterKind {
  return parameters[index] ?? parameters.at(-1) ?? 'Any';
}

function accepts(checker: CallContext, kind: ParameterKind, node: Node, type: Type): boolean {
  if (isUnitKind(kind)) return UNITS[kind].includes(checker.source(node).toUpperCase());
  if (kind === 'Any' || type.kind === 'unknown' || type.kind === 'empty') return true;
  if (kind === 'Value') return type.kind !== 'object' && type.kind !== 'list';
  const wanted = PARAMETER_TYPES[kind];
  return wanted ? checker.fits(node, type, wanted) : type.kind === kind.toLowerCase();
}

function checkArgument(checker: CallContext, call: Call, kind: ParameterKind, node: Node, type: Type): void {
  if (accepts(checker, kind, node, type)) return;
  const name = call.name.text;
  if (isUnitKind(kind)) {
    const unit = checker.source(node).replace(/\W/g, '');
    checker.findings.report(node, `${name} starts with one of ${UNITS[kind].join(', ')}.`, () =>
      meantNames(unit, UNITS[kind]),
    );
    return;
  }
  const wanted = PARAMETER_TYPES[kind];
  const needs =
    wanted && kind !== 'Number' ? aType(wanted) : `${/^[EO]/.test(kind) ? 'an' : 'a'} ${kind.toLowerCase()}`;
  const message = `${name} needs ${kind === 'Value' ? 'a primitive or an enumeration' : needs} here, not ${aType(type)}.`;
  // Whether an argument is to be rounded, cut off or given in a smaller unit is not plain.
  const isFraction = kind === 'Integer' && type.kind === 'Decimal';
  checker.findings.report(node, message, () => (wanted && !isFraction ? checker.conversions(node, type, wanted) : []));
}

function reportCount(checker: CallContext, call: Call, signatures: Signature[]): Type {
  const { language, environment } = checker;
  const forms = [...new Set(signatures.map(signatureText))].join(' or ');
  const where = signatures.every(({ side }) => side) && environment.side === 'client' ? ' in the client' : '';
  const message = `${call.name.text} cannot take ${countOf(call.arguments.length, 'argument')}${where}. Write ${forms}.`;
  const given = call.arguments.map((node) => checker.source(node));
  const written = (name: string, values: string[]): string => `${name}(${values.join(', ')})`;
  return checker.findings.report(call, message, () => [
    ...equivalentsOf(language, call.name.text, given).names.map((name) => written(name, given)),
    ...(COMPLETIONS[call.name.text.toUpperCase()]?.(given) ?? []).map((values) => written(call.name.text, values)),
  ]);
}

/** The arguments that other languages leave out, by the function's name in upper case. */
const COMPLETIONS: Record<string, (given: string[]) => string[][]> = {
  ROUND: (given: string[]): string[][] => [[...given, '0']],
  DATEDIFF: (given: string[]): string[][] => [['DAY', ...given.toReversed()]],
  PARSEDATETIME: (given: string[]): string[][] =>
    /^'\d{4}-\d\d-\d\d'$/.test(given[0] ?? '') ? [[...given, "'yyyy-MM-dd'"]] : [],
};

function reportForeign(checker: CallContext, call: Call, types: Type[], message: string): Type {
  const { language, text, findings } = checker;
  const name = call.name.text.replace(/^(Math|String|Date|Integer)\./, '');
  const given = call.arguments.map((node) => checker.enclosed(node));
  const inPlace = (form: string): string =>
    /^(operation|conditional)$/.test(parse(form, language).tree.kind) ? fitted(text, call, form) : form;
  const friend = falseFriend(language, name);
  if (friend) {
    const values = call.arguments.map((node, index) => ({
      node,
      type: types[index] ?? UNKNOWN,
      text: given[index] ?? '',
    }));
    const repairs = (): string[] => [friend.rewrite?.(values, name) ?? []].flat().map(inPlace);
    return findings.report(call, `${message} ${friend.difference}`, repairs);
  }
  const { names, calls } = equivalentsOf(language, name, given);
  const rewritten = [...calls, ...checker.rewrites(call)];
  const signatures = names.flatMap((each) => FUNCTIONS[language].get(each) ?? []);
  if (rewritten.length > 0 && !signatures.some((each) => takes(checker, each, call.arguments, types))) {
    return findings.report(call, message, () => rewritten.map(inPlace));
  }
  return findings.report(spanOf(call.name), message, () => {
    const near = meantNames(name, FUNCTIONS[language].keys());
    return [...near.filter((each) => each.toLowerCase() === name.toLowerCase()), ...names, ...near];
  });
}

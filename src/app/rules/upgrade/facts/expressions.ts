// What changed in expressions and XPath.
import { type Node, nodesOf } from '../../../language/syntax/tree.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { UpgradeContext } from '../context.ts';
import {
  callsOf,
  comparedIn,
  inTexts,
  isArithmetic,
  type Parsed,
  sourceOf,
  stringIn,
  typeOf,
} from '../detectors/language.ts';
import { inWidgets } from '../detectors/model.ts';
import { anyOf, GUIDES, onlyIf, rulesOf } from '../rule.ts';

const JAVA_GUIDE = 'refguide/java-version-migration';
const FORMATS_A_DATE = /^formatDate(Time)?(UTC)?$/;

const isBelowJava = (version: number, { inventory }: UpgradeContext): boolean =>
  (inventory.javaVersion ?? version) < version;
const hasDutch = ({ app }: UpgradeContext): boolean =>
  app.settings?.languages.some((code) => code.startsWith('nl_')) ?? false;
const hasShortMonth = (format: string = ''): boolean => /(?<![ML])(MMM|LLL)(?![ML])/.test(format);

export const expressionRules = rulesOf('expressions', [
  {
    id: 'float-conversions',
    since: ['8.0'],
    effect: 'stops',
    page: GUIDES[8],
    why: 'The functions that convert a Float are errors.',
    fix: 'Use parseDecimal or formatDecimal.',
    find: callsOf(/^(parse|format|to)Float$/),
  },
  {
    id: 'float-comparisons',
    since: ['9.0'],
    effect: 'stops',
    why: 'floatsEqual and currenciesEqual are removed.',
    fix: 'Round both decimals, and compare them with =.',
    find: callsOf(/^(floats|currencies)Equal$/),
  },
  {
    id: 'xpath-arithmetic',
    since: ['9.0'],
    effect: 'stops',
    why: 'An XPath may not calculate, except with tokens.',
    fix: 'Calculate the value first, in a variable or an attribute.',
    find: inTexts({ language: 'xpath', having: /[-+*]|div|mod/ }, isArithmetic),
  },
  {
    id: 'strict-date-parsing',
    since: ['10.0'],
    effect: 'changes',
    why: 'parseDateTime in a microflow no longer accepts a date such as 31 February.',
    fix: 'Test it with real input, or set com.mendix.core.LenientDateTimeParsing to true.',
    find: callsOf(/^parseDateTime(UTC)?$/, 'server'),
  },
  {
    id: 'xpath-boolean-of-empty',
    since: ['10.0'],
    effect: 'changes',
    why: 'A constraint that is only a Boolean attribute of a variable is false if the variable is empty. It was ignored.',
    fix: 'Check for an empty object before the retrieve.',
    find: inTexts(
      { language: 'xpath', having: /\$/ },
      (node) =>
        node.kind === 'constraints' &&
        node.items.some((item) => item.kind === 'path' && item.variable && item.steps.length > 0),
    ),
  },
  {
    id: 'dutch-default-date',
    since: ['10.21'],
    effect: 'changes',
    page: JAVA_GUIDE,
    why: 'From Java 17, the default Dutch date has a year of four digits.',
    fix: 'Give a format where the text must stay the same.',
    find: onlyIf(
      (context) => hasDutch(context) && isBelowJava(17, context),
      callsOf(FORMATS_A_DATE, 'server', (call) => call.arguments.length === 1),
    ),
  },
  {
    id: 'dutch-short-month',
    since: ['10.21'],
    effect: 'changes',
    page: JAVA_GUIDE,
    why: 'From Java 21, a short Dutch month name has no full stop.',
    fix: 'Check what reads or compares this text.',
    find: onlyIf(
      (context) => hasDutch(context) && isBelowJava(21, context),
      callsOf(/^(format|parse)DateTime(UTC)?$/, 'server', (call) => hasShortMonth(stringIn(call.arguments[1]))),
    ),
  },
  {
    id: 'space-before-am-pm',
    since: ['10.21'],
    effect: 'changes',
    page: JAVA_GUIDE,
    why: 'From Java 21, a default time has a narrow no-break space before AM or PM.',
    fix: 'Give a format, or compare dates instead of texts.',
    find: onlyIf(
      (context) => isBelowJava(21, context),
      inTexts({ language: 'expression', side: 'server', having: /format(Date)?Time/ }, readsDefaultTime),
    ),
  },
  {
    id: 'empty-string-in-client',
    since: ['11.0'],
    effect: 'changes',
    page: GUIDES[11],
    why: "Nanoflows and pages tell empty from ''. From 11.6.3 an upgraded app keeps the old way until you turn on Use new string behavior.",
    fix: "Write trim(x) = '' to catch both.",
    find: inTexts({ language: 'expression', side: 'client', having: /''|empty/ }, testsOneKindOfEmpty),
  },
  {
    id: 'null-in-text',
    since: ['11.0'],
    effect: 'changes',
    page: GUIDES[11],
    why: "Joining an empty value to a text adds nothing, where it added 'null'.",
    fix: "Test the value for empty instead of the text for 'null'.",
    find: inTexts({ language: 'expression', side: 'server', having: /'null'/ }, looksForNull),
  },
  {
    id: 'short-month-in-client',
    since: ['11.0'],
    effect: 'changes',
    why: 'In the client, MMM and LLL give the short name of a month.',
    fix: 'Write MMMM for the whole name.',
    find: anyOf(
      callsOf(FORMATS_A_DATE, 'client', (call) => hasShortMonth(stringIn(call.arguments[1]))),
      inWidgets(
        (widget) =>
          dateFormatsOf(widget)
            .filter(hasShortMonth)
            .map((format) => `Has the date format ${format}`),
        { alsoNative: true },
      ),
    ),
  },
  {
    id: 'list-equality-in-client',
    since: ['10.24.28', '11.16'],
    effect: 'changes',
    why: 'In the client, two lists are equal only with the same objects in the same order.',
    fix: 'Sort both lists first, if their order must not matter.',
    find: inTexts({ language: 'expression', side: 'client', having: /= ?\$/ }, (node, text) => {
      const sides = comparedIn(node)[0];
      return sides?.every((side) => typeOf(side, text).kind === 'list');
    }),
  },
]);

function readsDefaultTime(node: Node): boolean {
  const isRead = node.kind === 'call' && /^(parseDateTime|find|contains|endsWith|replace)/.test(node.name.text);
  const inputs = isRead ? node.arguments : (comparedIn(node)[0] ?? []);
  return inputs.some(
    (input) =>
      input.kind === 'call' && /^format(Date)?Time(UTC)?$/.test(input.name.text) && input.arguments.length === 1,
  );
}

/** An expression that compares one attribute with both `''` and `empty` means the same as before. */
function testsOneKindOfEmpty(node: Node, text: Parsed): boolean {
  const blankOf = (side: Node): string | undefined =>
    side.kind === 'empty' || stringIn(side) === '' ? side.kind : undefined;
  return comparedIn(node).some(([value, blank]) => {
    if (value.kind !== 'path' || value.steps.length === 0 || !blankOf(blank)) return false;
    const isOtherTest = ([same, other]: [Node, Node]): boolean =>
      sourceOf(same, text) === sourceOf(value, text) && blankOf(other) !== undefined && other.kind !== blank.kind;
    const isTrimmed = (each: Node): boolean =>
      each.kind === 'call' &&
      each.name.text === 'trim' &&
      each.arguments.some((one) => sourceOf(one, text) === sourceOf(value, text));
    if (nodesOf(text.tree).some((each) => isTrimmed(each) || comparedIn(each).some(isOtherTest))) return false;
    return blank.kind === 'string' || typeOf(value, text).kind === 'String';
  });
}

function looksForNull(node: Node): boolean {
  const isSearch =
    node.kind === 'call' && /^(replace(All|First)|contains|find|endsWith|startsWith)$/.test(node.name.text);
  const pairs = isSearch ? [node.arguments] : comparedIn(node);
  return pairs.some(([, sought]) => stringIn(sought) === 'null');
}

function dateFormatsOf({ options, caption, texts }: Widget): string[] {
  const slots = [caption, ...Object.values(texts ?? {})].flatMap((template) => template?.arguments ?? []);
  return [options, ...slots.map(({ format }) => format)].flatMap(
    (each) => each?.['custom date format']?.toString() ?? [],
  );
}

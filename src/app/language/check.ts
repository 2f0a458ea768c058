import { ExpressionChecker } from './check/expression-checker.ts';
import type { Findings } from './check/findings.ts';
import { OqlChecker } from './check/oql-checker.ts';
import { XPathChecker } from './check/xpath-checker.ts';
import { withIdioms } from './idioms.ts';
import type { Environment, Environments } from './schema.ts';
import { parse } from './syntax/parse.ts';
import type { Fault, Language, Node } from './syntax/tree.ts';
import { type Type, typeName, UNKNOWN } from './types.ts';

export interface Checked extends Pick<Findings, 'uses' | 'looseMembers' | 'notes' | 'isFullyTyped'> {
  tree: Node;
  isTooDeep: boolean;
  type: Type;
  /** The type in words; for an OQL query, its columns. Absent if it is not known. */
  typeText: string | undefined;
  /** Those of syntax and of types, in the order of the text. */
  faults: Fault[];
}

const CHECKERS = { expression: ExpressionChecker, xpath: XPathChecker, oql: OqlChecker };

/** Parses a text, resolves its names and checks its types. */
export function check(text: string, language: Language, environment: Environment): Checked {
  const { tree, faults, isTooDeep } = parse(text, language);
  const checker = new CHECKERS[language](text, environment);
  let type = UNKNOWN;
  let typeText: string | undefined;
  if (checker instanceof OqlChecker && tree.kind === 'query') {
    const columns = checker.columnsOf(tree)?.map((column) => `${column.name || '(no name)'}: ${typeName(column.type)}`);
    typeText = columns && `Rows of (${columns.join(', ')})`;
  } else {
    type = checker.typeOf(tree);
    if (environment.expected) checker.require({ node: tree, type }, environment.expected, 'The value');
    if (type.kind !== 'unknown') typeText = typeName(type);
  }
  const { findings } = checker;
  if (isTooDeep) findings.cannotKnow('The text nests too deeply to be read.');
  return {
    uses: findings.uses,
    looseMembers: findings.looseMembers,
    notes: findings.notes,
    isFullyTyped: findings.isFullyTyped,
    tree,
    isTooDeep,
    type,
    typeText,
    faults: withIdioms(text, language, [...faults, ...findings.faults]).sort((a, b) => a.start - b.start),
  };
}

/** Checks a text in each environment that it may have, and gives the result that speaks most for it. */
export function checkAmong(
  text: string,
  language: Language,
  [first, ...others]: Environments,
): Checked & { environment: Environment } {
  let best = Object.assign(check(text, language, first), { environment: first });
  for (const environment of others) {
    if (best.faults.length === 0) break;
    const checked = check(text, language, environment);
    if (checked.faults.length < best.faults.length) best = { ...checked, environment };
  }
  return best;
}

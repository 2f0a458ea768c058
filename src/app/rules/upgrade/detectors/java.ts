// What can be told of a Java call from the text of its file, for the rules where a method's name is not enough.

import { parse } from '../../../language/syntax/parse.ts';
import { nodesOf } from '../../../language/syntax/tree.ts';
import { isKind } from '../../../model/elements.ts';
import type { Match, Search } from './code.ts';
import type { CodeFile } from './code-file.ts';
import { isArithmetic } from './language.ts';

const LONGEST_CALL = 2000;

/** For a pattern that ends with a call's opening parenthesis. */
export function withArguments(count: number): Search {
  return { where: (match: Match): boolean => argumentCount(match) === count };
}

export function argumentCount({ groups, file }: Pick<Match, 'groups' | 'file'>): number {
  const start = groups.index + groups[0].length;
  if (file.code[start] === ')') return 0;
  let depth = 0;
  let count = 1;
  for (const character of file.code.slice(start, start + LONGEST_CALL)) {
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character) && --depth < 0) break;
    else if (character === ',' && depth === 0) count++;
  }
  return count;
}

/** The getters of the runtime whose result has one of its own types. */
const TYPE_OF_GETTER = new Map([
  ['getContext()', 'IContext'],
  ['getMendixObject()', 'IMendixObject'],
  ['getMetaObject()', 'IMetaObject'],
  ['getId()', 'IMendixIdentifier'],
  ['getConfiguration()', 'Configuration'],
  ['getSession()', 'ISession'],
  ['metrics()', 'Metrics'],
]);

/** A type and a name, which may be lined up in columns. */
const DECLARATION = /\b([A-Z]\w{0,80})(?:<[^<>\n]{1,80}>)?[ \t]{1,80}(\w{1,80})[ \t]{0,80}[=;,):]/g;

const declarations = new WeakMap<CodeFile, Map<string, string>>();

/** The type of the variable or getter that a text ends with, as far as the file shows it. In `IContext::clone` it is the name itself. */
function typeAtEnd(text: string, file: CodeFile): string {
  const end = text.trimEnd().slice(-100);
  // Bounded: the text is cut to 100 characters.
  const value = end.match(/\w+(\(\))?$/)?.[0] ?? '';
  const declared =
    declarations.get(file) ??
    new Map([...file.whole.matchAll(DECLARATION)].map(([, type = '', name = '']) => [name, type]));
  declarations.set(file, declared);
  return TYPE_OF_GETTER.get(value) ?? declared.get(value) ?? (/^I[A-Z]/.test(value) ? value : '');
}

const receiverTypeOf = ({ groups, file }: Match): string => typeAtEnd(file.code.slice(0, groups.index), file);

/** For a pattern that starts with the dot of a call: the call must be on a value of one of these types. */
export function calledOn(...types: string[]): Search {
  return { where: (match: Match): boolean => types.includes(receiverTypeOf(match)) };
}

/** For one overload of a method. */
export function calledOnWith(type: string, count: number): Search {
  return { where: (match: Match): boolean => receiverTypeOf(match) === type && argumentCount(match) === count };
}

/** For a pattern whose first group is a value. */
export function isIdentifier({ groups, file }: Match): boolean {
  return typeAtEnd(groups[1] ?? '', file) === 'IMendixIdentifier';
}

/** For a pattern whose first group is a name: whether it means a parameter of the file's Java action, and no local copy. */
export function isParameterField({ groups, file, context }: Match): boolean {
  const action = context.links.actionOf(file.path);
  if (!action || !isKind(action, 'java action')) return false;
  const parameters = context.app.contentNamed(action.qualifiedName, 'java action')?.parameters ?? [];
  if (!parameters.some(({ name }) => name === groups[1])) return false;
  const declaredBefore = [...file.code.slice(0, groups.index).matchAll(DECLARATION)];
  return groups[0].startsWith('this.') || !declaredBefore.some(([, , name]) => name === groups[1]);
}

/** For a pattern whose first group is an XPath. A `%s` that `String.format` fills in is no operator. */
export function hasArithmetic({ groups }: Match): boolean {
  const { tree, faults } = parse((groups[1] ?? '').replaceAll('%s', 'Module.Name'), 'xpath');
  return faults.length === 0 && nodesOf(tree).some(isArithmetic);
}

import { meantNames } from '../spelling.ts';
import type { Span } from '../syntax/tree.ts';
import { DATE_TIME, LONG, objectOf, type Type, UNKNOWN } from '../types.ts';
import type { PathContext } from './members.ts';

const PERIODS = ['Minute', 'Hour', 'Day', 'Week', 'Month', 'Year'];
const BOUNDED = [...PERIODS.map((period) => `Current${period}`), 'Yesterday', 'Tomorrow'];
const MOMENTS = BOUNDED.flatMap((period) => [`BeginOf${period}`, `EndOf${period}`]).flatMap((name) => [
  name,
  `${name}UTC`,
]);

const TOKENS = new Map<string, Type>([
  ['CurrentUser', objectOf('System.User')],
  ['CurrentObject', UNKNOWN],
  ...['CurrentDateTime', ...MOMENTS].map((name): [string, Type] => [name, DATE_TIME]),
  ...['Second', ...PERIODS].map((period): [string, Type] => [`${period}Length`, LONG]),
]);

const MEANT: Record<string, string> = {
  now: 'CurrentDateTime',
  today: 'BeginOfCurrentDay',
  currentdate: 'BeginOfCurrentDay',
};
const ROLE = 'UserRole_';

/** The type of `[%name%]`, which stands at the span. */
export function tokenType({ schema, findings }: PathContext, name: string, span: Span): Type {
  const known = TOKENS.get(name);
  if (known) return known;
  const role = name.slice(ROLE.length);
  if (name.startsWith(ROLE) && (schema.userRoles?.includes(role) ?? true)) {
    if (schema.userRoles) findings.use(span, 'user role', role);
    else findings.notes.add(`The user role ${role} was not checked.`);
    return objectOf('System.UserRole');
  }
  const message = name.startsWith(ROLE) ? `The app has no user role ${role}.` : `There is no token [%${name}%].`;
  return findings.report(span, message, () => {
    const names = [...TOKENS.keys(), ...(schema.userRoles ?? []).map((each) => ROLE + each)];
    const standard = name.replace(/^(Start|Beginning)Of/, 'BeginOf').replace(/Of(?=Day|Week|Month|Year)/, 'OfCurrent');
    const meant = Object.hasOwn(MEANT, name.toLowerCase()) ? [MEANT[name.toLowerCase()]] : meantNames(standard, names);
    return meant.map((each) => `[%${each}%]`);
  });
}

/** The type of a string in XPath or OQL that holds tokens, as `'[%CurrentDateTime%] - 2 * [%DayLength%]'` does. */
export function quotedTokensType(context: PathContext, source: string, start: number): Type | undefined {
  const types = [...source.matchAll(/\[%(\w+)%\]/g)].map(({ 0: token, 1: name = '', index }) =>
    tokenType(context, name, { start: start + index, end: start + index + token.length }),
  );
  const moment = types.find(({ kind }) => kind === 'DateTime');
  if (moment && source.startsWith("'[%") && !/^[-+*\d\s']*$/.test(source.replace(/\[%\w+%\]/g, ''))) {
    const message = 'After a moment, the quotes hold only numbers, length tokens, and +, - or *.';
    context.findings.report({ start, end: start + source.length }, message);
  }
  return moment ?? types[0];
}

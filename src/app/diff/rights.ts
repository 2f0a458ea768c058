// The rights that a change grants or takes away.

import { groupBy } from '../../platform/groups.ts';
import { lastPart } from '../../platform/text.ts';
import { ANYONE } from '../analysis/access/permissions.ts';
import { type AccessReport, analyzeAccess } from '../analysis/access/report.ts';
import { type AccessRow, NO_ROLE, rowsOf } from '../analysis/access/rows.ts';
import { tokenize } from '../language/syntax/lexer.ts';
import { parse } from '../language/syntax/parse.ts';
import { print } from '../language/syntax/print.ts';
import type { App } from '../model/app.ts';

export interface RightChange {
  change: 'granted' | 'revoked';
  /** A user role, or `(anyone)` for a service that needs no authentication. */
  role: string;
  anonymous: boolean;
  access: string;
  element: string;
  members: string[];
  xpath?: string;
  /** Set for what is reached past the access rules: one way to it. */
  path?: string;
}

export interface RightsDiff {
  /** Changes to the security level and to anonymous access, in words. */
  settings: string[];
  /** Grants first, and those to anonymous users before the others. */
  changes: RightChange[];
}

/** `renames` has the new qualified name by the old one. A rename changes no right, nor does removing an element. */
export function diffRights(before: App, after: App, renames: ReadonlyMap<string, string>): RightsDiff {
  if (!before.security || !after.security) return { settings: [], changes: [] };
  const [was, is] = [analyzeAccess(before), analyzeAccess(after)];
  const rename = renamer(renames, before);
  const [oldRows, newRows] = [comparable(was).map(rename), comparable(is)];
  const anonymous = [ANYONE, after.security.anonymousRole];

  const granted = missingFrom(oldRows, newRows).filter((row) => !isUnread(row.element, was));
  const revoked = missingFrom(newRows, oldRows).filter((row) => exists(row, after) && !isUnread(row.element, is));
  const changes = [...grouped('granted', granted, anonymous), ...grouped('revoked', revoked, anonymous)];
  return { settings: settingsChanges(was, is, renames), changes };
}

/** System's own rules follow from `manage`. */
function comparable(report: AccessReport): AccessRow[] {
  return rowsOf(report).filter(({ by }) => by !== 'user management' && by !== 'built-in rule');
}

function renamer(renames: ReadonlyMap<string, string>, before: App): (row: AccessRow) => AccessRow {
  const renamed = (name: string): string => renames.get(name) ?? name;
  const bareNames = new Map([...renames].map(([old, now]) => [lastPart(old), lastPart(now)]));
  const memberOf = (entity: string, member: string): string => {
    const attribute = before.domain.attribute(entity, member);
    return attribute ? lastPart(renamed(attribute.qualifiedName)) : (bareNames.get(member) ?? member);
  };
  const xpathOf = (xpath: string): string =>
    tokenize(xpath, 'xpath').reduceRight((text, { kind, text: name, start, end }) => {
      const now = kind === 'name' ? (renames.get(name) ?? bareNames.get(name)) : undefined;
      return now ? text.slice(0, start) + now + text.slice(end) : text;
    }, xpath);
  return (row) => ({
    ...row,
    role: renamed(row.role),
    element: renamed(row.element),
    member: row.member && memberOf(row.element, row.member),
    xpath: row.xpath && renames.size > 0 ? xpathOf(row.xpath) : row.xpath,
  });
}

/** The rows that the others do not cover. Past the rules it does not count which flow gives a right. */
function missingFrom(others: AccessRow[], rows: AccessRow[]): AccessRow[] {
  const subjectOf = ({ role, element, access }: AccessRow): string => [role, element, access].join('\n');
  const held = groupBy(others, subjectOf);
  return rows.filter((row) => !held.get(subjectOf(row))?.some((other) => covers(other, row)));
}

/** A right without an XPath covers one with, and a rule covers what is past the rules. */
function covers(held: AccessRow, row: AccessRow): boolean {
  if (held.beyondRules && !row.beyondRules) return false;
  // A retrieve names no member: it covers each, and a rule that reads any covers it.
  const isRetrieve = !held.member || (!row.member && !held.beyondRules);
  if (held.member !== row.member && !isRetrieve) return false;
  return !held.xpath || held.xpath === row.xpath || spelled(held.xpath) === spelled(row.xpath ?? '');
}

/** An XPath without its layout, and without the names that a flow gives its variables. */
function spelled(xpath: string): string {
  const { tree, faults, isTooDeep } = parse(xpath, 'xpath');
  return tokenize(faults.length > 0 || isTooDeep ? xpath : print(tree, 'xpath'), 'xpath')
    .map(({ kind, text }) => (kind === 'variable' ? '$' : text))
    .join(' ');
}

function exists({ role, element, member }: AccessRow, app: App): boolean {
  const hasMember =
    !member || app.domain.attribute(element, member) || app.ofKind('association').some(({ name }) => name === member);
  const hasElement = element === NO_ROLE || app.named(element).length > 0;
  return (role === ANYONE || app.named(role).length > 0) && hasElement && Boolean(hasMember);
}

function isUnread(element: string, { incomplete }: AccessReport): boolean {
  return incomplete.some(({ what }) => what.endsWith(` ${element}`));
}

function grouped(change: RightChange['change'], rows: AccessRow[], anonymous: (string | undefined)[]): RightChange[] {
  const groups = groupBy(rows, ({ role, element, access, xpath, beyondRules }) =>
    [role, element, access, xpath, beyondRules].join('\n'),
  );
  return [...groups.values()].flatMap((all) =>
    all.slice(0, 1).map(({ role, access, element, xpath, by, beyondRules }) => ({
      change,
      role,
      anonymous: anonymous.includes(role),
      access,
      element,
      members: [...new Set(all.flatMap(({ member }) => member ?? []))],
      xpath,
      path: beyondRules && by,
    })),
  );
}

function settingsChanges(was: AccessReport, is: AccessReport, renames: ReadonlyMap<string, string>): string[] {
  const [old, now] = [was, is].map(({ roles }) => roles.find(({ anonymous }) => anonymous)?.name);
  const lines =
    was.securityLevel === is.securityLevel
      ? []
      : [`The security level went from ${was.securityLevel} to ${is.securityLevel}.`];
  if ((renames.get(old ?? '') ?? old) === now) return lines;
  return [
    ...lines,
    now ? `Anonymous users now have all the rights of the role ${now}.` : 'Anonymous users are no longer allowed.',
  ];
}

// The rights that a change grants or takes away.

import { groupBy } from '../../platform/groups.ts';
import { lastPart } from '../../platform/text.ts';
import { type AccessReport, analyzeAccess } from '../analysis/access/report.ts';
import { type AccessRow, ANYONE, rowsOf } from '../analysis/access/rows.ts';
import { tokenize } from '../language/syntax/lexer.ts';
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

/** System's own rules follow from `manage`. Past the rules only the access counts, not the flow or its XPath. */
function comparable(report: AccessReport): AccessRow[] {
  return rowsOf(report)
    .filter(({ by }) => by !== 'user management' && by !== 'built-in rule')
    .map((row) => (row.beyondRules ? { ...row, xpath: undefined } : row));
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

/** The rows that the others do not cover. A rule without an XPath covers one with, and all that is past the rules. */
function missingFrom(others: AccessRow[], rows: AccessRow[]): AccessRow[] {
  const keyOf = ({ role, element, access, member, xpath = '', beyondRules }: AccessRow): string =>
    [role, element, access, member, xpath.replace(/\s+/g, ''), beyondRules].join('\n');
  const held = new Set(others.map(keyOf));
  // A read past the rules names no member.
  for (const row of others)
    if (row.access === 'read' && !row.xpath) held.add(keyOf({ ...row, member: undefined, beyondRules: true }));
  return rows.filter(
    (row) => !held.has(keyOf(row)) && !held.has(keyOf({ ...row, xpath: undefined, beyondRules: undefined })),
  );
}

function exists({ role, element, member }: AccessRow, app: App): boolean {
  const hasMember =
    !member || app.domain.attribute(element, member) || app.ofKind('association').some(({ name }) => name === member);
  return (role === ANYONE || app.named(role).length > 0) && app.named(element).length > 0 && Boolean(hasMember);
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

// The phrases that the replies about access share.
import type { BeyondRules } from '../../app/analysis/access/beyond-rules.ts';
import type { AccessReport, RoleAccess } from '../../app/analysis/access/report.ts';
import type { Grant } from '../../app/analysis/access/rights.ts';
import type { SecurityLevel } from '../../app/model/project/security.ts';
import { brief } from '../../platform/text.ts';

export interface AccessText {
  title: string;
  body: string;
}

/** The call that asks about a role or an element. */
export type Ask = (question: { role?: string; element?: string }) => string;

const LEVEL_NOTICES = {
  off: 'Security is off: nobody signs in and no rule applies, so everyone can do everything. Below is what the stored rules would give at Production level.',
  prototype:
    'Security is at Prototype level: roles limit pages and flows only. No entity access rule applies, so every user can read, change and delete all data. Below is what the stored rules would give at Production level.',
  unknown: "The app's security settings are missing or cannot be read, so its level and its user roles are not known.",
  production: '',
};

export const levelNotice = ({ securityLevel = 'production' }: { securityLevel?: SecurityLevel }): string =>
  LEVEL_NOTICES[securityLevel];

/** Without the app's security there are no roles to list, which is not to say that it has none. */
export const knowsRoles = ({ securityLevel, roles }: AccessReport): boolean =>
  securityLevel !== 'unknown' || roles.length > 0;

export const moduleOf = (name: string): string => name.slice(0, name.indexOf('.'));

export const UNWEIGHED = "A flow's own decisions, and what Java code does, are not weighed.";

export function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [`## ${title}`, ...lines].join('\n') : '';
}

export function xpathText(xpath: string): string {
  return xpath.replace(/\s+/g, ' ');
}

/** Members, each with its mark if it looks personal or secret. */
export function membersText(members: string[], entity: string, { sensitive }: AccessReport): string {
  const marks = new Map(Object.entries(sensitive[entity] ?? {}));
  return members.map((name) => (marks.has(name) ? `${name} (${marks.get(name)})` : name)).join(', ');
}

/** The objects that a rule covers. */
export function scopeOf({ xpath }: Grant, entity: string, { nonPersistable }: AccessReport): string {
  if (xpath) return `where ${xpathText(xpath)}`;
  return nonPersistable.includes(entity) ? 'in its own session' : 'on every object';
}

/** The rights of one rule. What is written is not listed again as read. */
export function grantText(grant: Grant, entity: string, report: AccessReport): string {
  const onlyRead = grant.read.filter((name) => !grant.write.includes(name));
  const limited = [
    grant.delete && 'delete',
    grant.write.length > 0 && `write ${membersText(grant.write, entity, report)}`,
    onlyRead.length > 0 && `read ${membersText(onlyRead, entity, report)}`,
  ].filter(Boolean);
  const scope = scopeOf(grant, entity, report);
  return [grant.create && 'create', limited.length > 0 && `${scope}: ${limited.join('; ')}`].filter(Boolean).join('; ');
}

/** How a role gets past the rules. */
export function wayText({ path, via, limitedTo, isNew, withoutSignIn }: BeyondRules): string {
  if (path.length === 0) return `${via}, for ${limitedTo}`;
  const notes = [
    via !== 'microflow' && via,
    withoutSignIn && 'no sign-in',
    limitedTo && `${isNew ? 'on' : 'where'} ${brief(xpathText(limitedTo), 100)}`,
  ].filter(Boolean);
  return `${path.join(' > ')}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}

export function managesText({ manages, managesUsersWithoutRoles }: RoleAccess): string {
  const names = managesUsersWithoutRoles ? [...manages, 'no role'] : manages;
  return names.length > 0 ? `Manages users with: ${names.join(', ')}.` : '';
}

// The reply about who can use one element.
import type { BeyondRules } from '../../app/analysis/access/beyond-rules.ts';
import type { DataAccessors, DocumentAccessors, ElementAccess } from '../../app/analysis/access/element-access.ts';
import type { AccessReport } from '../../app/analysis/access/report.ts';
import { groupBy } from '../../platform/groups.ts';
import { countOf } from '../../platform/text.ts';
import { paragraphs } from '../reply.ts';
import {
  type AccessText,
  grantText,
  knowsRoles,
  membersText,
  scopeOf,
  section,
  UNWEIGHED,
  wayText,
} from './access-phrases.ts';

const ANYONE = 'anyone';
const MOST_WAYS = 8;

type Way = BeyondRules & { role: string };

export function elementText(element: ElementAccess, report: AccessReport): AccessText {
  const body = 'entity' in element ? dataText(element, report) : documentText(element, report);
  return { title: `Who can use the ${element.kind} ${element.name}`, body };
}

function roleName(name: string, { roles }: AccessReport): string {
  return roles.some((role) => role.name === name && role.anonymous) ? `${name} (anonymous)` : name;
}

function dataText(element: DataAccessors, report: AccessReport): string {
  const { entity, member, grants, specializations, persistable } = element;
  const ways = waysTo(element, report);
  const accesses = member ? (['write', 'read'] as const) : (['delete', 'create', 'write', 'read'] as const);
  const marked = Object.keys(report.sensitive[entity] ?? {}).filter((name) => !member || name === member);
  const rules = grants.map((grant) => {
    const where = grant.entity === entity ? '' : ` of ${grant.entity}`;
    const rights = member
      ? `${grant.write.includes(member) ? 'write' : 'read'} ${scopeOf(grant, grant.entity, report)}`
      : grantText(grant, grant.entity, report);
    return `- ${grant.role}, by rule ${grant.rule}${where} for ${grant.moduleRoles.join(', ')}: ${rights}`;
  });
  return paragraphs(
    accesses.map((access) => `- ${access}: ${whoCan(access, element, ways, report)}`).join('\n'),
    marked.length > 0 && `Looks sensitive: ${membersText(marked, entity, report)}.`,
    persistable === false && 'It is not persistable, so a user reaches only the objects of their own session.',
    specializations.length > 0 &&
      `The objects of its specializations go by their own rules: ${specializations.join(', ')}.`,
    ...accesses.map((access) =>
      section(
        `Past the rules: ${access}`,
        wayLines(
          ways.filter((way) => way.access === access),
          entity,
        ),
      ),
    ),
    ways.some(({ path }) => path.length > 0) && UNWEIGHED,
    section('Rules', rules),
  );
}

/** How each role, or anyone, reaches the data past the rules. */
export function waysTo({ lineage, specializations, member }: DataAccessors, report: AccessReport): Way[] {
  const ofRoles = (report.moduleRole ? [report.moduleRole] : report.roles).flatMap(({ name, beyondRules }) =>
    beyondRules.filter(({ withoutSignIn }) => !withoutSignIn).map((item) => ({ ...item, role: name })),
  );
  return [...report.withoutSignIn.beyondRules.map((item) => ({ ...item, role: ANYONE })), ...ofRoles].filter((way) => {
    // A flow that creates the generalization makes no object of this entity.
    const related = (way.access === 'create' || way.isNew) && way.path.length > 0 ? lineage.slice(0, 1) : lineage;
    if (![...related, ...specializations].includes(way.entity)) return false;
    return !member || !way.members || way.members.includes(member);
  });
}

function whoCan(access: BeyondRules['access'], element: DataAccessors, ways: Way[], report: AccessReport): string {
  const { entity, member, grants } = element;
  const granting = grants.filter((grant) => {
    const given = grant[access];
    return grant.entity === entity && (Array.isArray(given) ? given.some((name) => !member || name === member) : given);
  });
  const byRule = [...groupBy(granting, ({ role }) => role)].map(([role, all]) => {
    const isLimited = access !== 'create' && all.every(({ xpath }) => xpath);
    return `${roleName(role, report)}${isLimited ? ' (under an XPath)' : ''}`;
  });
  // Every user reads their own account, which says nothing about a role.
  const others = ways.filter((way) => way.access === access && way.via !== 'built-in rule');
  const past = new Set(others.map(({ role }) => roleName(role, report)));
  const named = byRule.length > 0 || knowsRoles(report) ? `${byRule.join(', ') || 'no role'} by rule` : 'not known';
  return `${named}${past.size > 0 ? `; past the rules: ${[...past].join(', ')}` : ''}`;
}

/** Roles that go the same way share a line. Ways to delete are never cut short. */
function wayLines(ways: Way[], entity: string): string[] {
  const lines = [...groupBy(ways, (way) => `${wayText(way)}${way.entity === entity ? '' : `, as ${way.entity}`}`)].map(
    ([text, all]) => `- ${all.map(({ role }) => role).join(', ')}: ${text}`,
  );
  if (lines.length <= MOST_WAYS || ways[0]?.access === 'delete') return lines;
  return [
    ...lines.slice(0, MOST_WAYS),
    `- and ${countOf(lines.length - MOST_WAYS, 'more way')}, which \`mxpert access --format csv\` lists`,
  ];
}

function documentText(element: DocumentAccessors, report: AccessReport): string {
  const { kind, allowed, indirect, moduleRoles, appliesEntityAccess } = element;
  if (element.excluded) return 'Nobody: it is excluded from the app.';
  if (element.open) return 'Anyone, without signing in: it needs no authentication.';
  const lines = allowed.map((each) => `- ${roleName(each.role, report)}, as ${each.moduleRoles.join(', ')}`);
  const paths = indirect.map(
    ({ role, path }) => `- ${role ? roleName(role, report) : 'Anyone, without signing in'}: ${path.join(' > ')}`,
  );
  return paragraphs(
    `Allowed module roles: ${moduleRoles.join(', ') || 'none'}.`,
    section(kind === 'page' ? 'Can open it' : 'Can start it', lines) ||
      (knowsRoles(report) || moduleRoles.length === 0
        ? `No role can ${kind === 'page' ? 'open' : 'start'} it directly.`
        : 'Which user roles hold those is not known.'),
    section(kind === 'page' ? 'Is shown it by a flow' : 'Can make it run', paths),
    appliesEntityAccess !== undefined &&
      (appliesEntityAccess
        ? 'It applies entity access.'
        : 'It does not apply entity access, so no access rule limits what it does.'),
  );
}

// The reply about one role.
import { type BeyondRules, withoutFilling } from '../../app/analysis/access/beyond-rules.ts';
import type { AccessReport, RoleAccess } from '../../app/analysis/access/report.ts';
import type { EntityRights } from '../../app/analysis/access/rights.ts';
import { groupBy } from '../../platform/groups.ts';
import { countOf, lastPart } from '../../platform/text.ts';
import { paragraphs } from '../reply.ts';
import {
  type AccessText,
  type Ask,
  grantText,
  knowsRoles,
  managesText,
  membersText,
  moduleOf,
  section,
  UNWEIGHED,
  wayText,
} from './access-phrases.ts';

/** Above this, what is reached past the rules is listed without paths. */
const MOST_PATHS = 12;
const MOST_NAMES = 20;

/** With `inFull`, the call for the whole text, entities lose their members and long lists become counts. */
export function roleText(report: AccessReport, ask: Ask, inFull?: string): AccessText {
  const { moduleRole, roles, withoutSignIn } = report;
  const role = moduleRole ?? roles[0];
  const open = [
    section('Services that need no sign-in', namesByModule(withoutSignIn.services)),
    role && !role.anonymous ? '' : beyondText('Past the rules, through those services', withoutSignIn.beyondRules),
  ];
  const isKnown = knowsRoles(report);
  if (!role)
    return {
      title: `What anonymous users can do in ${report.name}`,
      body: paragraphs(
        isKnown ? 'The app does not allow anonymous users.' : 'Whether the app allows anonymous users is not known.',
        ...open,
      ),
    };
  const holders =
    roles.map(({ name, anonymous }) => (anonymous ? `${name} (anonymous)` : name)).join(', ') ||
    (isKnown ? 'none' : 'not known');
  return {
    title: `What the ${moduleRole ? 'module' : role.anonymous ? 'anonymous' : 'user'} role ${role.name} can do`,
    body: paragraphs(
      [
        moduleRole ? `User roles that hold it: ${holders}.` : `Module roles: ${role.moduleRoles.join(', ') || 'none'}.`,
        managesText(role),
        `Its rules give ${countOf(role.pages.length, 'page')}, ${countOf(role.microflows.length, 'microflow')}, ${countOf(role.nanoflows.length, 'nanoflow')} and ${countOf(role.entities.length, 'entity', 'entities')}.`,
      ]
        .filter(Boolean)
        .join(' '),
      beyondText(
        'Past the rules',
        role.beyondRules.filter((item) => !item.withoutSignIn),
      ),
      ...open,
      role.beyondRules.some(({ path }) => path.length > 0) &&
        `${UNWEIGHED} Every path to one entity: ${ask({ element: 'NAME' })}`,
      ...(inFull ? condensedSections(role, report, inFull) : fullSections(role, report)),
    ),
  };
}

function documentsOf({
  pages,
  microflows,
  nanoflows,
  services,
  workflows,
  dataSets,
}: RoleAccess): [string, string[]][] {
  return Object.entries({
    Pages: pages,
    Microflows: microflows,
    Nanoflows: nanoflows,
    Services: services,
    Workflows: workflows,
    'Data sets': dataSets,
  });
}

function fullSections(role: RoleAccess, report: AccessReport): string[] {
  const rules = role.entities.flatMap(({ name, rules }) =>
    rules.map((grant) => `- ${name}: ${grantText(grant, name, report)}`),
  );
  return [
    section('Entities, a line for each rule', rules),
    ...documentsOf(role).map(([title, names]) => section(title, namesByModule(names))),
  ];
}

function condensedSections(role: RoleAccess, report: AccessReport, inFull: string): string[] {
  const entities = [...groupBy(role.entities, (rights) => scopeText(rights, report))].map(
    ([scope, all]) => `- ${scope}: ${byModule(all.map(({ name }) => name)).join('; ')}`,
  );
  const sensitive = role.entities.flatMap(({ name, read }) => {
    const marked = read.filter((member) => Object.hasOwn(report.sensitive[name] ?? {}, member));
    return marked.length > 0 ? `- ${name}: ${membersText(marked, name, report)}` : [];
  });
  const counted = (names: string[]): string[] => [
    [...groupBy(names, moduleOf)].map(([module, all]) => `${module} ${all.length}`).join(', '),
  ];
  return [
    `Members and XPaths are left out below, and long lists are counted. In full: ${inFull}`,
    section('Entities', entities),
    section('Sensitive attributes that it reads', sensitive),
    ...documentsOf(role).map(([title, names]) =>
      section(title, names.length > MOST_NAMES ? counted(names) : namesByModule(names)),
    ),
  ];
}

/** Such as `create, read all, write some`. */
function scopeText({ name, create, rules }: EntityRights, { nonPersistable }: AccessReport): string {
  if (nonPersistable.includes(name)) return 'not persistable, so only in its own session';
  const scopes = (['read', 'write', 'delete'] as const).flatMap((access) => {
    const granting = rules.filter((grant) => (access === 'delete' ? grant.delete : grant[access].length > 0));
    return granting.length > 0 ? `${access} ${granting.every(({ xpath }) => xpath) ? 'some' : 'all'}` : [];
  });
  return [...(create ? ['create'] : []), ...scopes].join(', ');
}

/** The gravest get a path each. An access with more entities than there are paths left only names them. */
function beyondText(title: string, items: BeyondRules[]): string {
  let pathsLeft = MOST_PATHS;
  const lines = [...groupBy(withoutFilling(items), ({ access }) => access)].flatMap(([access, all]) => {
    const byEntity = [...groupBy(all, ({ entity }) => entity)];
    if (byEntity.length > pathsLeft) return `- ${access}: ${byModule(byEntity.map(([entity]) => entity)).join('; ')}`;
    pathsLeft -= byEntity.length;
    return byEntity.flatMap(([entity, [first, ...others]]) => {
      const more = others.length > 0 ? `, and ${countOf(others.length, 'more way')}` : '';
      const read = access === 'read' && first?.members ? ` (${first.members.join(', ')})` : '';
      return first ? `- ${access} ${entity}${read}: ${wayText(first)}${more}` : [];
    });
  });
  return section(title, lines);
}

function byModule(names: string[]): string[] {
  return [...groupBy(names, moduleOf)].map(([module, all]) => `${module}: ${all.map(lastPart).join(', ')}`);
}

const namesByModule = (names: string[]): string[] => byModule(names).map((line) => `- ${line}`);

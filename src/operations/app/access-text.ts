// The replies about all roles, and about one.
import type { BeyondRules } from '../../app/analysis/access/beyond-rules.ts';
import type { AccessReport, RoleAccess } from '../../app/analysis/access/report.ts';
import type { EntityRights } from '../../app/analysis/access/rights.ts';
import { groupBy } from '../../app/model/elements.ts';
import { lastPart } from '../../app/model/values.ts';
import { countOf } from '../../platform/text.ts';
import { type AccessText, grantText, section, UNWEIGHED, wayText } from './access-phrases.ts';
import { paragraphs } from './shared.ts';

type Ask = (question: { role?: string; element?: string }) => string;

const LEVEL_NOTICES = {
  off: 'Security is off: nobody signs in and no rule applies, so everyone can do everything. Below is what the stored rules would give at Production level.',
  prototype:
    'Security is at Prototype level: roles limit pages and flows only. No entity access rule applies, so every user can read, change and delete all data. Below is what the stored rules would give at Production level.',
  unknown: "The app's security settings are missing or cannot be read, so its level and its user roles are not known.",
  production: '',
};
/** Above this, what is reached past the rules is listed without paths. */
const MOST_PATHS = 12;

export const levelNotice = ({ securityLevel }: AccessReport): string => LEVEL_NOTICES[securityLevel];

const moduleOf = (name: string): string => name.slice(0, name.indexOf('.'));

export function summaryText(report: AccessReport, ask: Ask): AccessText {
  const { roles, withoutSignIn } = report;
  const open = withoutSignIn.services;
  return {
    title: `Who can do what in ${report.name}`,
    body: paragraphs(
      `${countOf(roles.length, 'user role')}${roles.some(({ anonymous }) => anonymous) ? '' : ', and no anonymous users'}. ` +
        `Entities count by what a role may create, read, write and delete. In full: ${ask({ role: 'NAME' })} or ${ask({ element: 'NAME' })}`,
      open.length > 0 && `Anyone can call, without signing in: ${open.join(', ')}. ${tally(withoutSignIn.beyondRules)}`,
      ...roles.map((role) => roleSummary(role, report)),
    ),
  };
}

function roleSummary(role: RoleAccess, { marketplaceModules }: AccessReport): string {
  const { pages, microflows, nanoflows, services, entities } = role;
  const flows = [...microflows, ...nanoflows];
  const modules = new Set([...pages, ...flows, ...services, ...entities.map(({ name }) => name)].map(moduleOf));
  const own = [...modules].filter((name) => role.anonymous || !marketplaceModules.includes(name)).sort();
  const imported = [...modules].filter((name) => !own.includes(name)).sort();
  const row = (label: string, within: string[]): string => {
    const count = (names: string[]): number => names.filter((name) => within.includes(moduleOf(name))).length;
    const having = (test: (rights: EntityRights) => unknown): number =>
      count(entities.filter(test).map(({ name }) => name));
    const data = [
      having((each) => each.create),
      having((each) => each.read.length),
      having((each) => each.write.length),
      having((each) => each.delete),
    ];
    return `| ${[label, count(pages), count(flows), count(services), ...data].join(' | ')} |`;
  };
  const table = [
    '| Module | Pages | Flows | Services | Create | Read | Write | Delete |',
    `|${' - |'.repeat(8)}`,
    ...own.map((name) => row(name, [name])),
    ...(imported.length > 0 ? [row(`${imported.length} from the Marketplace`, imported)] : []),
  ];
  return paragraphs(
    `## ${role.name}${role.anonymous ? ' (anonymous)' : ''}`,
    modules.size > 0 ? table.join('\n') : 'No rule gives it anything.',
    [managesText(role), tally(role.beyondRules.filter(({ path, withoutSignIn }) => path.length > 0 && !withoutSignIn))]
      .filter(Boolean)
      .join(' '),
  );
}

function tally(items: BeyondRules[]): string {
  const counts = [...groupBy(items, ({ access }) => access)].map(
    ([access, all]) => `${access} ${new Set(all.map(({ entity }) => entity)).size}`,
  );
  return counts.length > 0 ? `Entities reached past the rules: ${counts.join(', ')}.` : '';
}

function managesText({ manages }: RoleAccess): string {
  return manages.length > 0 ? `Manages users with: ${manages.join(', ')}.` : '';
}

export function roleText(report: AccessReport, ask: Ask): AccessText {
  const { moduleRole, roles, withoutSignIn } = report;
  const role = moduleRole ?? roles[0];
  const open = [
    section('Services that need no sign-in', namesByModule(withoutSignIn.services)),
    role && !role.anonymous ? '' : beyondText('Past the rules, through those services', withoutSignIn.beyondRules),
  ];
  if (!role)
    return {
      title: `What anonymous users can do in ${report.name}`,
      body: paragraphs('The app does not allow anonymous users.', ...open),
    };
  const holders = roles.map(({ name, anonymous }) => (anonymous ? `${name} (anonymous)` : name)).join(', ') || 'none';
  const documents = {
    Pages: role.pages,
    Microflows: role.microflows,
    Nanoflows: role.nanoflows,
    Services: role.services,
    Workflows: role.workflows,
    'Data sets': role.dataSets,
  };
  const entities = role.entities.flatMap(({ name, rules }) =>
    rules.map((grant) => `- ${name}: ${grantText(grant, name, report)}`),
  );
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
      section('Entities, a line for each rule', entities),
      ...Object.entries(documents).map(([title, names]) => section(title, namesByModule(names))),
    ),
  };
}

/** The gravest get a path each. An access with more entities than there are paths left only names them. */
function beyondText(title: string, items: BeyondRules[]): string {
  let pathsLeft = MOST_PATHS;
  const lines = [...groupBy(items, ({ access }) => access)].flatMap(([access, all]) => {
    const byEntity = [...groupBy(all, ({ entity }) => entity)];
    if (byEntity.length > pathsLeft) return `- ${access}: ${byModule(byEntity.map(([entity]) => entity)).join('; ')}`;
    pathsLeft -= byEntity.length;
    return byEntity.flatMap(([entity, [first, ...others]]) => {
      const more = others.length > 0 ? `, and ${countOf(others.length, 'more way')}` : '';
      return first ? `- ${access} ${entity}: ${wayText(first)}${more}` : [];
    });
  });
  return section(title, lines);
}

function byModule(names: string[]): string[] {
  return [...groupBy(names, moduleOf)].map(([module, all]) => `${module}: ${all.map(lastPart).join(', ')}`);
}

const namesByModule = (names: string[]): string[] => byModule(names).map((line) => `- ${line}`);

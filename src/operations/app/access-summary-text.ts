// The reply about all roles.
import { type BeyondRules, withoutFilling } from '../../app/analysis/access/beyond-rules.ts';
import type { AccessReport, RoleAccess } from '../../app/analysis/access/report.ts';
import type { EntityRights } from '../../app/analysis/access/rights.ts';
import { groupBy } from '../../platform/groups.ts';
import { countOf } from '../../platform/text.ts';
import { paragraphs } from '../reply.ts';
import { type AccessText, type Ask, knowsRoles, managesText, moduleOf } from './access-phrases.ts';

export function summaryText(report: AccessReport, ask: Ask): AccessText {
  const { roles, withoutSignIn } = report;
  const open = withoutSignIn.services;
  return {
    title: `Who can do what in ${report.name}`,
    body: paragraphs(
      knowsRoles(report)
        ? `${countOf(roles.length, 'user role')}${roles.some(({ anonymous }) => anonymous) ? '' : ', and no anonymous users'}. ` +
            `Entities count by what a role may create, read, write and delete. In full: ${ask({ role: 'NAME' })} or ${ask({ element: 'NAME' })}`
        : `Which user roles it has, and whether it allows anonymous users, is not known. For a module role: ${ask({ role: 'MODULE.ROLE' })}`,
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
  const counts = [...groupBy(withoutFilling(items), ({ access }) => access)].map(
    ([access, all]) => `${access} ${new Set(all.map(({ entity }) => entity)).size}`,
  );
  return counts.length > 0 ? `Entities reached past the rules: ${counts.join(', ')}.` : '';
}

// Who may reach what: for one element, and as the grid of roles against entities.
import { GUARDED_KINDS } from '../../app/analysis/access/documents.ts';
import { accessTo, type DataAccessors, type DocumentAccessors } from '../../app/analysis/access/element-access.ts';
import { ReachFinder } from '../../app/analysis/access/reach.ts';
import { type AccessReport, analyzeAccess, type RoleAccess } from '../../app/analysis/access/report.ts';
import { type EntityRights, type Rights, unconstrained } from '../../app/analysis/access/rights.ts';
import type { Block, Inline } from '../../app/handbook/content.ts';
import type { App } from '../../app/model/app.ts';
import { type Element, isKind } from '../../app/model/elements.ts';
import { present } from '../../app/render/text/phrases.ts';
import { UserError } from '../../platform/errors.ts';
import { groupBy } from '../../platform/groups.ts';
import { compareText } from '../../platform/text.ts';
import { waysTo } from '../app/access-element-text.ts';
import { levelNotice, UNWEIGHED, wayText, xpathText } from '../app/access-phrases.ts';
import type { AccessCell, AccessView } from './views.ts';

const ACCESSES = ['create', 'read', 'write', 'delete'] as const;

const paragraph = (...text: Inline[]): Block => ({ kind: 'paragraph', text });
const table = (title: string, columns: string[], rows: Inline[][][]): Block[] =>
  rows.length > 0 ? [{ kind: 'table', title, columns, rows }] : [];
const linksTo = (kind: string, names: string[]): Inline[] =>
  names.flatMap((name, index) => [...(index > 0 ? [', '] : []), { name, kind }]);

const gives = (rights: Rights, access: (typeof ACCESSES)[number]): boolean =>
  access === 'read' || access === 'write' ? rights[access].length > 0 : rights[access];

const isConstrained = (rights: EntityRights, access: (typeof ACCESSES)[number]): boolean =>
  gives(rights, access) && !gives(unconstrained(rights), access);

export class AccessViews {
  readonly report: AccessReport;
  readonly #app: App;
  readonly #finder: ReachFinder;

  constructor(app: App) {
    this.#app = app;
    this.report = analyzeAccess(app);
    this.#finder = new ReachFinder(app);
  }

  grid(): AccessView {
    const { roles, sensitive, incomplete } = this.report;
    const columns = roles.map(({ entities, beyondRules }) => ({
      granted: new Map(entities.map((rights) => [rights.name, rights])),
      past: groupBy(
        beyondRules.filter(({ via }) => via !== 'built-in rule'),
        ({ entity }) => entity,
      ),
    }));
    const entities = [...this.#app.domain.entities.values()].map(({ qualifiedName: name, module }) => ({
      name,
      fromMarketplace: !module || module.fromMarketplace || module.builtIn,
      isStored: this.#app.domain.isPersistable(name) !== false,
      sensitive: Object.keys(sensitive[name] ?? {}),
      cells: columns.map(({ granted, past }) => cellOf(granted.get(name), past.get(name) ?? [])),
    }));
    return {
      notice: levelNotice(this.report),
      roles: roles.map(({ name, anonymous }) => ({ name, anonymous })),
      entities: entities.sort((a, b) => compareText(a.name, b.name)),
      incomplete,
    };
  }

  /** Nothing for an element that has no access of its own. */
  of(element: Element): Block[] {
    const blocks = this.#blocksOf(element);
    const notice = levelNotice(this.report);
    return blocks.length > 0 && notice ? [paragraph(notice), ...blocks] : blocks;
  }

  #blocksOf(element: Element): Block[] {
    const { roles } = this.report;
    if (element.kind === 'user role') return roles.filter(({ name }) => name === element.name).flatMap(roleBlocks);
    if (element.kind === 'module role') {
      const holders = roles.filter(({ moduleRoles }) => moduleRoles.includes(element.qualifiedName));
      const names = holders.map(({ name }) => name);
      return [
        names.length > 0 ? paragraph('Held by ', ...linksTo('user role', names)) : paragraph('No user holds it.'),
      ];
    }
    if (!isKind(element, ...GUARDED_KINDS, 'entity', 'attribute', 'association')) return [];
    try {
      const access = accessTo(element, this.#app.security?.userRoles ?? [], this.#finder);
      return 'entity' in access ? this.#dataBlocks(access) : this.#documentBlocks(access);
    } catch (error) {
      if (error instanceof UserError) return [paragraph(error.message)];
      throw error;
    }
  }

  #role(name: string | undefined): Inline[] {
    const role = this.report.roles.find((each) => each.name === name);
    if (!role) return ['Anyone, without signing in'];
    return [{ name: role.name, kind: 'user role' }, ...(role.anonymous ? [' (anonymous)'] : [])];
  }

  #dataBlocks(access: DataAccessors): Block[] {
    const { entity, member, grants, persistable } = access;
    const rules = grants.map((grant) => [
      this.#role(grant.role),
      [member ? (grant.write.includes(member) ? 'read, write' : 'read') : rightsText(grant)],
      [
        grant.xpath ? { code: xpathText(grant.xpath) } : 'Every object',
        ...(grant.entity === entity ? [] : [' of ', { name: grant.entity, kind: 'entity' }]),
      ],
    ]);
    const ways = waysTo(access, this.report).filter(
      (way) => !member || way.access === 'read' || way.access === 'write',
    );
    const past = [...groupBy(ways, wayText)].map(([way, all]) => [
      [...new Set(all.map(({ role }) => role))].flatMap((role, index) => [
        ...(index ? [', '] : []),
        ...this.#role(role),
      ]),
      [ACCESSES.filter((each) => all.some((one) => one.access === each)).join(', ')],
      [way],
    ]);
    return [
      ...(rules.length === 0 ? [paragraph('No access rule gives it to a user role.')] : []),
      ...table('By access rules', ['Role', 'May', 'Which objects'], rules),
      ...(persistable === false ? [paragraph('Not persistable: users reach only the objects of their session.')] : []),
      ...table('Past the rules', ['Role', 'Can', 'By way of'], past),
      ...(ways.some(({ path }) => path.length > 0) ? [paragraph(UNWEIGHED)] : []),
    ];
  }

  #documentBlocks({ kind, excluded, open, allowed, indirect, appliesEntityAccess }: DocumentAccessors): Block[] {
    if (excluded) return [paragraph('Nobody: it is excluded from the app.')];
    if (open) return [paragraph('Anyone, without signing in: it needs no authentication.')];
    const verb = kind === 'page' ? 'open' : 'start';
    const direct = allowed.map(({ role, moduleRoles }) => [this.#role(role), linksTo('module role', moduleRoles)]);
    const paths = indirect.map(({ role, path }) => [this.#role(role), [path.join(' > ')]]);
    return [
      ...(direct.length === 0 ? [paragraph(`No role can ${verb} it directly.`)] : []),
      ...table(`Can ${verb} it`, ['Role', 'As'], direct),
      ...table('Can make it run', ['Role', 'By way of'], paths),
      ...(appliesEntityAccess === false ? [paragraph('It does not apply entity access, so no rule limits it.')] : []),
    ];
  }
}

function cellOf(rights: EntityRights | undefined, past: { access: string }[]): AccessCell {
  const letters = (test: (access: (typeof ACCESSES)[number]) => boolean): string =>
    ACCESSES.filter(test)
      .map((access) => access.charAt(0).toUpperCase())
      .join('');
  return {
    rights: letters((access) => rights !== undefined && gives(rights, access)),
    constrained: letters((access) => rights !== undefined && isConstrained(rights, access)) || undefined,
    past: letters((access) => past.some((way) => way.access === access)) || undefined,
  };
}

function rightsText({ create, delete: deletes, read, write }: Rights): string {
  const onlyRead = read.filter((name) => !write.includes(name));
  return present([
    create && 'create',
    deletes && 'delete',
    write.length > 0 && `write ${write.join(', ')}`,
    onlyRead.length > 0 && `read ${onlyRead.join(', ')}`,
  ]).join('; ');
}

function roleBlocks(role: RoleAccess): Block[] {
  const lists: [string, Inline[]][] = [
    ['Pages', linksTo('page', role.pages)],
    ['Microflows', linksTo('microflow', role.microflows)],
    ['Nanoflows', linksTo('nanoflow', role.nanoflows)],
    ['Workflows', linksTo('workflow', role.workflows)],
    ['Services', role.services.length > 0 ? [role.services.join(', ')] : []],
    ['Users with the roles', linksTo('user role', role.manages)],
  ];
  const entities = role.entities.map((rights) => [
    [{ name: rights.name, kind: 'entity' }],
    [ACCESSES.filter((access) => gives(unconstrained(rights), access)).join(', ')],
    [ACCESSES.filter((access) => isConstrained(rights, access)).join(', ')],
  ]);
  return [
    ...table(
      'May use',
      ['Kind', 'Elements'],
      lists.filter(([, links]) => links.length > 0).map(([title, links]) => [[title], links]),
    ),
    ...table('Data', ['Entity', 'On every object', 'Only under an XPath'], entities),
  ];
}

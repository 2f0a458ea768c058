import { UserError } from '../../../platform/errors.ts';
import { suggest } from '../../../platform/nearest.ts';
import { brief } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import type { Entity } from '../../model/domain.ts';
import { type Element, isKind, type UnreadPart } from '../../model/elements.ts';
import { lookUp } from '../../model/lookup.ts';
import type { SecurityLevel, UserRole } from '../../model/project/security.ts';
import { type BeyondRules, builtInRights, byAccess, pastRights } from './beyond-rules.ts';
import { type GuardedDocument, guardedDocuments, SERVICE_KINDS } from './documents.ts';
import { accessTo, type ElementAccess } from './element-access.ts';
import { ReachFinder } from './reach.ts';
import { type EntityRights, entityRightsOf } from './rights.ts';
import { anonymousRoleOf, holdsAny, managedRoles, type Role } from './roles.ts';
import { type Sensitivity, sensitiveMembers } from './sensitivity.ts';

export interface RoleAccess {
  name: string;
  anonymous: boolean;
  moduleRoles: string[];
  /** The user roles whose users it manages. */
  manages: string[];
  managesUsersWithoutRoles?: true;
  pages: string[];
  microflows: string[];
  nanoflows: string[];
  /** The published services that it may call once signed in. */
  services: string[];
  workflows: string[];
  dataSets: string[];
  entities: EntityRights[];
  beyondRules: BeyondRules[];
}

export interface AccessReport {
  name: string;
  securityLevel: SecurityLevel;
  /** User roles, the anonymous one first: all, the one asked for, or those that hold the module role asked for. */
  roles: RoleAccess[];
  /** What the module role asked for gives by itself. */
  moduleRole?: RoleAccess;
  element?: ElementAccess;
  /** The services that need no authentication, and what anyone reaches through them. */
  withoutSignIn: { services: string[]; beyondRules: BeyondRules[] };
  /** The attributes that look personal or secret, by entity and bare name. */
  sensitive: Record<string, Record<string, Sensitivity>>;
  /** The entities of which a user reaches only the objects of their own session. */
  nonPersistable: string[];
  marketplaceModules: string[];
  incomplete: UnreadPart[];
}

export interface AccessQuestion {
  role?: string;
  element?: string;
}

/** Who can do what in an app. */
export function analyzeAccess(app: App, question: AccessQuestion = {}): AccessReport {
  const { userRoles, moduleRole } = rolesMeant(app, question.role?.trim());
  const named = question.element?.trim();
  const element = named ? elementMeant(app, named) : undefined;
  const heir = named && element ? heirNamed(app, named, element) : undefined;
  const { documents, gaps } = guardedDocuments(app);
  const finder = new ReachFinder(app);
  const report: AccessReport = {
    name: app.stored.name,
    securityLevel: app.security?.level ?? 'unknown',
    roles: userRoles.map((role) => userRoleAccess(role, documents, finder)),
    moduleRole: moduleRole && roleAccess(moduleRole, documents, finder),
    withoutSignIn: {
      services: documents.filter(({ isOpen }) => isOpen).map((document) => document.element.qualifiedName),
      beyondRules: withoutSignIn(finder, []),
    },
    sensitive: sensitiveAttributes(app),
    nonPersistable: [...app.domain.entities.keys()].filter((name) => app.domain.isPersistable(name) === false),
    marketplaceModules: app.modules.filter(({ fromMarketplace }) => fromMarketplace).map(({ name }) => name),
    incomplete: [...app.gaps, ...gaps],
  };
  return element
    ? { ...report, element: accessTo(element, moduleRole ? [moduleRole] : userRoles, finder, heir) }
    : report;
}

function roleAccess(role: Role, documents: GuardedDocument[], finder: ReachFinder): RoleAccess {
  const allowed = documents.filter(({ moduleRoles }) => holdsAny(role, moduleRoles)).map(({ element }) => element);
  const namesOf = (...kinds: string[]): string[] =>
    allowed.filter(({ kind }) => kinds.includes(kind)).map(({ qualifiedName }) => qualifiedName);
  const entities = entityRightsOf(finder.app, role);
  return {
    name: role.name,
    anonymous: false,
    moduleRoles: role.moduleRoles,
    manages: [],
    pages: namesOf('page'),
    microflows: namesOf('microflow'),
    nanoflows: namesOf('nanoflow'),
    services: namesOf(...SERVICE_KINDS),
    workflows: namesOf('workflow'),
    dataSets: namesOf('data set'),
    entities,
    beyondRules: pastRights(finder.of(role), entities),
  };
}

function userRoleAccess(role: UserRole, documents: GuardedDocument[], finder: ReachFinder): RoleAccess {
  const { app } = finder;
  const access = roleAccess(role, documents, finder);
  const anonymous = role === anonymousRoleOf(app.security);
  const open = anonymous ? withoutSignIn(finder, access.entities) : [];
  return {
    ...access,
    anonymous,
    manages: app.security ? managedRoles(role, app.security).map(({ name }) => name) : [],
    managesUsersWithoutRoles: role.manages === 'all' || role.managesUsersWithoutRoles || undefined,
    beyondRules: [...access.beyondRules, ...builtInRights(role, app), ...open].sort(byAccess),
  };
}

function withoutSignIn(finder: ReachFinder, granted: EntityRights[]): BeyondRules[] {
  return pastRights(finder.of(), granted).map((item) => ({ ...item, withoutSignIn: true }));
}

function sensitiveAttributes({ domain }: App): AccessReport['sensitive'] {
  const marked = [...domain.entities.keys()].map((name) => [name, sensitiveMembers(name, domain)] as const);
  return Object.fromEntries(
    marked.filter(([, members]) => members.size > 0).map(([name, members]) => [name, Object.fromEntries(members)]),
  );
}

/** An entity often shares its name with a role or a module, and only the entity has access to ask about. */
function elementMeant(app: App, given: string): Element {
  const lower = given.toLowerCase();
  const isNamed = ({ name, qualifiedName }: Element): boolean =>
    [name, qualifiedName].some((each) => each.toLowerCase() === lower);
  const isShared = app.ofKind('module role', 'user role', 'module').some(isNamed) && app.ofKind('entity').some(isNamed);
  return lookUp(app, given, isShared ? 'entity' : undefined);
}

/** The entity in `Shop.Invoice.Contents`, if the attribute is that of a generalization. */
function heirNamed({ domain }: App, given: string, element: Element): Entity | undefined {
  if (!isKind(element, 'attribute')) return undefined;
  const isNamed = ({ qualifiedName }: Entity): boolean =>
    `.${qualifiedName}.${element.name}`.toLowerCase().endsWith(`.${given.replaceAll('/', '.').toLowerCase()}`);
  if (isNamed(element.owner)) return undefined;
  return domain.specializationsOf(element.owner.qualifiedName).find(isNamed);
}

/** A user role wins over a module role of the same name, and `anonymous` means that role whatever it is called. */
function rolesMeant(app: App, given: string | undefined): { userRoles: UserRole[]; moduleRole?: Role } {
  const anonymous = anonymousRoleOf(app.security);
  const all = (app.security?.userRoles ?? []).toSorted((a, b) => Number(b === anonymous) - Number(a === anonymous));
  if (!given) return { userRoles: all };
  const lower = given.toLowerCase();
  const userRole = all.find(({ name }) => name === given) ?? all.find(({ name }) => name.toLowerCase() === lower);
  if (userRole) return { userRoles: [userRole] };
  if (/^(anonymous|guest|visitor)( user)?s?$/.test(lower)) return { userRoles: anonymous ? [anonymous] : [] };
  const moduleRoles = app.ofKind('module role');
  if (
    moduleRoles.some(({ name, qualifiedName }) => [name, qualifiedName].some((each) => each.toLowerCase() === lower))
  ) {
    const { qualifiedName } = lookUp(app, given, 'module role');
    const moduleRole = { name: qualifiedName, moduleRoles: [qualifiedName] };
    return { userRoles: all.filter((role) => holdsAny(role, [qualifiedName])), moduleRole };
  }
  if (!app.security && !given.includes('.'))
    throw new UserError(
      `The user roles of ${app.stored.name} are not known: its security is missing or cannot be read. Name a module role.`,
    );
  const names = given.includes('.')
    ? moduleRoles.map(({ qualifiedName }) => qualifiedName)
    : all.map(({ name }) => name);
  throw new UserError(`There is no role "${brief(given)}" in ${app.stored.name}. ${suggest(given, names)}`);
}

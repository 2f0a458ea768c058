// Everything that a caller can set off: through calls, event handlers and delete behavior.

import { addTo } from '../../../platform/groups.ts';
import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { type GuardedDocument, guardedDocuments, SERVICE_KINDS } from './documents.ts';
import { type Behavior, behaviorOfFlow, behaviorOfService, type DataAccess, type DataEffect } from './effects.ts';
import { type EntityRights, entityRightsOf } from './rights.ts';
import { holdsAny, type Role } from './roles.ts';
import { pagesShownTo } from './shown-pages.ts';

export type Route = 'microflow' | 'published service' | 'event handler' | 'calculated attribute' | 'delete behavior';

/** A shortest way from the caller to something that runs. */
export interface Trail {
  /** The microflow or service that the caller starts, or the entity on which it uses a right. */
  entry: Element;
  /** Qualified names, and events such as `delete Shop.Order`. */
  path: string[];
  /** The last link on the way that is no plain call. */
  via: Route;
}

/** An effect that no access rule is asked about. */
export interface UncheckedEffect extends DataEffect, Trail {
  access: DataAccess;
  /** The flow, service or association that has it. */
  by: Element;
}

export interface Reach {
  /** The microflows, rules and services that run. */
  runs: Map<Element, Trail>;
  unchecked: UncheckedEffect[];
}

/** Works out what the callers of one app reach. What a flow does is read once for all of them. */
export class ReachFinder {
  readonly app: App;
  readonly #entries: GuardedDocument[];
  readonly #behaviors = new Map<Element, Behavior | undefined>();
  readonly #cascades = new Map<string, { association: Element; entity: string }[]>();
  readonly #specializations = new Map<string, string[]>();
  readonly #reaches = new Map<Role | undefined, Reach>();
  readonly #shownPages = new Map<Role, Map<string, string[]>>();

  constructor(app: App) {
    this.app = app;
    this.#entries = guardedDocuments(app, (element) => isKind(element, 'microflow', ...SERVICE_KINDS)).documents;
    for (const association of app.domain.associations.values()) {
      const { from, to, onDelete } = association;
      if (onDelete.from.kind === 'cascade') addTo(this.#cascades, from, { association, entity: to });
      if (onDelete.to.kind === 'cascade') addTo(this.#cascades, to, { association, entity: from });
    }
    for (const name of app.domain.entities.keys()) {
      for (const { qualifiedName } of app.domain.lineage(name).slice(1))
        addTo(this.#specializations, qualifiedName, name);
    }
  }

  /** What a role reaches by its own rights or, without a role, what the services that need no sign-in do. */
  of(role?: Role): Reach {
    const known = this.#reaches.get(role);
    if (known) return known;
    const search = new Search(this);
    for (const { element, moduleRoles, isOpen } of this.#entries) {
      if (!(role ? holdsAny(role, moduleRoles) : isOpen)) continue;
      const via = element.kind === 'microflow' ? 'microflow' : 'published service';
      search.run(element, { entry: element, path: [], via });
    }
    for (const rights of role ? entityRightsOf(this.app, role) : []) search.use(rights);
    const reach = search.finish();
    this.#reaches.set(role, reach);
    return reach;
  }

  /** A shortest way from a flow that the role starts to a page that it shows. */
  pathToPage(role: Role, page: Element): string[] | undefined {
    if (!this.#shownPages.has(role)) {
      const inClient = [...this.of(role).runs].filter(([, { entry }]) => !isKind(entry, ...SERVICE_KINDS));
      const started = new Map(inClient.map(([flow, { path }]) => [flow, path]));
      this.#shownPages.set(role, pagesShownTo(role, started, this.app));
    }
    return this.#shownPages.get(role)?.get(page.qualifiedName);
  }

  /** Undefined for a damaged document. */
  behaviorOf(element: Element): Behavior | undefined {
    if (!this.#behaviors.has(element)) this.#behaviors.set(element, this.#read(element));
    return this.#behaviors.get(element);
  }

  /** The entities whose objects are deleted with one of this entity, and the associations that say so. */
  cascadesFrom(entity: string): { association: Element; entity: string }[] {
    return this.#cascades.get(entity) ?? [];
  }

  specializationsOf(entity: string): string[] {
    return this.#specializations.get(entity) ?? [];
  }

  #read(element: Element): Behavior | undefined {
    if (isKind(element, ...SERVICE_KINDS)) return behaviorOfService(this.app, element);
    const flow = this.app.contentNamed(element.qualifiedName, element.kind === 'rule' ? 'rule' : 'microflow');
    return flow && behaviorOfFlow(this.app, flow);
  }
}

/** One breadth-first search, so that each path is a shortest one. */
class Search {
  readonly #finder: ReachFinder;
  readonly #reach: Reach = { runs: new Map(), unchecked: [] };
  readonly #raised = new Set<string>();
  readonly #queue: (() => void)[] = [];

  constructor(finder: ReachFinder) {
    this.#finder = finder;
  }

  finish(): Reach {
    for (const visit of this.#queue) visit();
    return this.#reach;
  }

  run(element: Element | undefined, before: Trail): void {
    if (!element || element.excluded || this.#reach.runs.has(element)) return;
    const trail = { ...before, path: [...before.path, element.qualifiedName] };
    this.#reach.runs.set(element, trail);
    this.#queue.push(() => this.#follow(element, trail));
  }

  /** Sets off what the client's own use of an entity does. */
  use({ name, create, delete: deletes, read, write }: EntityRights): void {
    const { app } = this.#finder;
    const entry = app.domain.entities.get(name);
    if (!entry) return;
    const trail: Trail = { entry, path: [], via: 'event handler' };
    if (create) this.#raise('create', name, trail);
    if (create || write.length > 0) this.#raise('commit', name, trail);
    if (deletes) this.#raise('delete', name, trail);
    for (const member of read) {
      const calculatedBy = app.domain.attribute(name, member)?.calculatedBy;
      const path = [`read ${name}.${member}`];
      if (calculatedBy) this.run(app.find(calculatedBy, 'microflow'), { entry, path, via: 'calculated attribute' });
    }
  }

  #follow(element: Element, trail: Trail): void {
    const { app } = this.#finder;
    const behavior = this.#finder.behaviorOf(element);
    if (!behavior) return;
    for (const name of behavior.calls) this.run(app.find(name, 'microflow') ?? app.find(name, 'rule'), trail);
    // Under entity access, the events that the role may cause were raised from its rights.
    if (behavior.appliesEntityAccess) return;
    for (const effect of behavior.effects) {
      const { access, entity, isNew } = effect;
      if (access !== 'commit') this.#note({ ...effect, ...trail, access, by: element });
      if (access === 'read' || access === 'write') continue;
      if (access === 'create' || isNew) this.#raise(access, entity, trail);
      else this.#raiseOnAny(access, entity, trail);
    }
  }

  /** A stored object of an entity can be one of any specialization, with its own handlers and delete behavior. */
  #raiseOnAny(event: 'commit' | 'delete', entity: string, before: Trail): void {
    for (const name of [entity, ...this.#finder.specializationsOf(entity)]) this.#raise(event, name, before);
  }

  #raise(event: 'create' | 'commit' | 'delete', entity: string, before: Trail): void {
    const name = `${event} ${entity}`;
    if (this.#raised.has(name)) return;
    this.#raised.add(name);
    const { app } = this.#finder;
    const path = [...before.path, name];
    this.#queue.push(() => {
      for (const { eventHandlers, qualifiedName } of app.domain.lineage(entity)) {
        for (const { microflow } of eventHandlers.filter((handler) => handler.event === event)) {
          this.run(app.find(microflow, 'microflow'), { ...before, path, via: 'event handler' });
        }
        if (event === 'delete') this.#cascade(qualifiedName, { ...before, path });
      }
    });
  }

  #cascade(deleted: string, before: Trail): void {
    for (const { association, entity } of this.#finder.cascadesFrom(deleted)) {
      const trail: Trail = { ...before, path: [...before.path, association.qualifiedName], via: 'delete behavior' };
      this.#note({ ...trail, access: 'delete', entity, by: association });
      this.#raiseOnAny('delete', entity, trail);
    }
  }

  /** Objects that are never stored belong to the caller's own session. */
  #note(effect: UncheckedEffect): void {
    if (this.#finder.app.domain.isPersistable(effect.entity) !== false) this.#reach.unchecked.push(effect);
  }
}

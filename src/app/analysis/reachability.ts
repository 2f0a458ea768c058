// Which elements can run, by references alone: no document is decoded here.

import { addTo } from '../../platform/groups.ts';
import type { Element } from '../model/elements.ts';
import { isEntryPoint, isUnitTest } from '../model/kinds.ts';
import { type Reference, UNCERTAIN } from './references/reference.ts';
import type { Links } from './references/usages.ts';

/** These do nothing until something refers to them. Any other kind, such as an extension's document, may start by itself. */
const NEEDS_A_USER = new Set([
  ...['microflow', 'nanoflow', 'rule', 'workflow', 'java action', 'javascript action', 'queue'],
  ...['page', 'snippet', 'layout', 'menu', 'document template', 'image collection', 'icon collection'],
  ...['entity', 'association', 'view source', 'enumeration', 'constant', 'regular expression', 'data set'],
  ...['import mapping', 'export mapping', 'json structure', 'xml schema', 'message definitions', 'data transformer'],
  ...['consumed rest service', 'consumed web service', 'consumed app service', 'consumed odata service'],
  'database connection',
]);

/** Access to a member, a configured value and a guess do not make anything run. */
const NO_USE = new Set(['sets access to', 'overrides', UNCERTAIN]);

/** By convention, these folders hold what a module offers to the apps that import it. */
const PUBLIC_FOLDER = /^[\W_\d]*(use[ _-]?me|public)\b/i;

/** Why an element may be in use although nothing refers to it. */
export function keptBy(element: Element): string[] {
  const reasons = {
    'it is an entry point': isEntryPoint(element),
    'it is marked as used': element.markedAsUsed,
    'its name makes it a unit test': isUnitTest(element),
    'its module offers it to other apps': isOffered(element),
  };
  return Object.entries(reasons).flatMap(([reason, holds]) => (holds ? reason : []));
}

export function isOffered({ isApi, inToolbox, folder }: Element): boolean {
  return isApi || inToolbox || folder.some((name) => PUBLIC_FOLDER.test(name));
}

/** What an entry point leads to, or anything else that `keptBy` names, or a source file that belongs to no action. */
export class Reachability {
  readonly #links: Links;
  readonly #usedBySource = new Map<Element, Element[]>();
  readonly #reached = new Set<Element>();

  /** `alsoFrom` are further elements that count as used. */
  constructor(links: Links, alsoFrom: Element[] = []) {
    this.#links = links;
    const { app, graph, code } = links;
    for (const element of alsoFrom) this.#reached.add(element);
    for (const { path, to } of code) {
      const action = links.actionOf(path);
      if (action) addTo(this.#usedBySource, action, wholeOf(to));
      else this.#reached.add(wholeOf(to));
    }
    for (const element of app.elements) {
      if (element.owner || element.excluded) continue;
      const isRoot = !NEEDS_A_USER.has(element.kind) || keptBy(element).length > 0;
      if (isRoot || graph.quotedNames.has(element.qualifiedName)) this.#reached.add(element);
    }
    for (const element of this.#reached) for (const used of this.usedBy(element)) this.#reached.add(used);
  }

  /** An attribute or an enumeration value goes with its owner. An excluded document is never reached. */
  reaches(element: Element): boolean {
    return !element.excluded && this.#reached.has(wholeOf(element));
  }

  /** The documents, entities and associations that an element needs in order to run. */
  usedBy(element: Element): Element[] {
    const { app, graph } = this.#links;
    const inModel = graph.from(element).filter(isUse);
    const query = element.kind === 'entity' ? app.find(element.qualifiedName, 'view source') : undefined;
    return [
      ...inModel.map(({ to }) => wholeOf(to)),
      ...(this.#usedBySource.get(element) ?? []),
      ...(query ? [query] : []),
    ];
  }
}

function isUse({ how, disabled, to }: Reference): boolean {
  return !disabled && !to.excluded && !NO_USE.has(how);
}

function wholeOf(element: Element): Element {
  return element.owner ?? element;
}

import { type CallOut, callsOutOf, type EnvironmentConstant, environmentConstantsOf } from './analysis/integrations.ts';
import type { App } from './model/app.ts';
import type { Entity } from './model/domain.ts';
import { attributeTypeOf } from './model/domain.ts';
import type { Element, UnreadPart } from './model/elements.ts';
import { isKind } from './model/elements.ts';
import type { Module } from './model/module.ts';
import { faultOf } from './mpr/unit.ts';
import { scheduleText } from './render/text/services/scheduling.ts';

export interface Listed {
  name: string;
  qualifiedName: string;
  excluded?: true;
}

export interface DocumentSummary extends Listed {
  kind: string;
  /** From the module down, with `/`. */
  folder: string;
}

export interface EntitySummary extends Listed {
  attributes: { name: string; type: string }[];
  generalization: string | null;
  persistable: boolean | null;
}

export interface AssociationSummary extends Listed {
  from: string;
  to: string;
  type: string;
  owner: string;
}

type DocumentList =
  | 'enumerations'
  | 'microflows'
  | 'nanoflows'
  | 'pages'
  | 'snippets'
  | 'workflows'
  | 'constants'
  | 'javaActions'
  | 'scheduledEvents';

export interface ModuleSummary extends Record<DocumentList, DocumentSummary[]> {
  name: string;
  fromMarketplace: boolean;
  version: string;
  roles: string[];
  entities: EntitySummary[];
  associations: AssociationSummary[];
  /** The documents of every kind that has no list of its own. */
  otherDocuments: DocumentSummary[];
}

export interface EntryPoint {
  kind: string;
  name: string;
  detail: string;
}

export interface Overview {
  name: string;
  mendixVersion: string;
  format: string;
  securityLevel: string;
  modules: ModuleSummary[];
  entryPoints: EntryPoint[];
  /** These two are of the modules in `modules`. */
  callsOut: CallOut[];
  environmentConstants: EnvironmentConstant[];
  /** What could not be read. */
  incomplete: UnreadPart[];
}

/** The app, with all of its own modules unless some are named. */
export function overviewOf(app: App, modules: Module[] = app.modules.filter(({ builtIn }) => !builtIn)): Overview {
  const { name, mendixVersion, format } = app.stored;
  const incomplete = [...app.gaps];
  const gather = <Item>(documents: Element[], read: (app: App, document: Element) => Item[]): Item[] =>
    documents.flatMap((document) => {
      try {
        return document.excluded ? [] : read(app, document);
      } catch (error) {
        incomplete.push({ what: `${document.kind} ${document.qualifiedName}`, why: faultOf(error) });
        return [];
      }
    });
  const documentsIn = (some: Module[]): Element[] => some.flatMap(({ documents }) => documents);
  const entryPoints = gather([...app.projectDocuments, ...documentsIn(app.modules)], entryPointsIn);
  const callsOut = gather(documentsIn(modules), callsOutOf);
  const constants = documentsIn(modules).filter((document) => isKind(document, 'constant'));
  return {
    name,
    mendixVersion,
    format,
    securityLevel: app.security?.level ?? 'unknown',
    modules: modules.map((module) => summarize(app, module)),
    entryPoints,
    callsOut,
    environmentConstants: environmentConstantsOf(app, constants, callsOut),
    incomplete,
  };
}

function listed({ name, qualifiedName, excluded }: Element): Listed {
  return excluded ? { name, qualifiedName, excluded } : { name, qualifiedName };
}

function summarize(app: App, module: Module): ModuleSummary {
  let rest = module.documents
    .filter((document) => !app.isShadowed(document))
    .map(
      (document): DocumentSummary => ({ ...listed(document), kind: document.kind, folder: document.folder.join('/') }),
    );
  const take = (kind: string): DocumentSummary[] => {
    const taken = rest.filter((document) => document.kind === kind);
    rest = rest.filter((document) => document.kind !== kind);
    return taken;
  };
  return {
    name: module.name,
    fromMarketplace: module.fromMarketplace,
    version: module.version,
    roles: module.roles.map(({ name }) => name),
    entities: module.entities.map((entity) => summarizeEntity(app, entity)),
    associations: module.associations.map((each) => ({
      ...listed(each),
      from: each.from,
      to: each.to,
      type: each.type,
      owner: each.ownership,
    })),
    enumerations: take('enumeration'),
    microflows: take('microflow'),
    nanoflows: take('nanoflow'),
    pages: take('page'),
    snippets: take('snippet'),
    workflows: take('workflow'),
    constants: take('constant'),
    javaActions: take('java action'),
    scheduledEvents: take('scheduled event'),
    otherDocuments: rest,
  };
}

function summarizeEntity({ domain }: App, entity: Entity): EntitySummary {
  return {
    ...listed(entity),
    attributes: entity.attributes.map((attribute) => ({ name: attribute.name, type: attributeTypeOf(attribute) })),
    generalization: entity.generalization ?? null,
    persistable: domain.isPersistable(entity.qualifiedName),
  };
}

function entryPointsIn(app: App, document: Element): EntryPoint[] {
  const { kind, qualifiedName: name } = document;
  if (isKind(document, 'navigation')) {
    return app.contentOf(document).profiles.map((profile) => {
      const homes = profile.homes.map(({ role, target }) => (role ? `for ${role} ${target}` : `home ${target}`));
      return { kind: 'navigation profile', name: profile.name, detail: homes.join(', ') };
    });
  }
  if (isKind(document, 'settings')) {
    const { afterStartup, beforeShutdown, healthCheck } = app.contentOf(document);
    const hooks = { 'after startup': afterStartup, 'before shutdown': beforeShutdown, 'health check': healthCheck };
    return Object.entries(hooks).flatMap(([hook, flow]) => (flow ? { kind: hook, name: flow, detail: '' } : []));
  }
  if (isKind(document, 'scheduled event')) {
    const event = app.contentOf(document);
    return [{ kind, name, detail: `calls ${event.microflow} ${event.enabled ? scheduleText(event) : '(disabled)'}` }];
  }
  if (isKind(document, 'published rest service', 'published odata service')) {
    return [{ kind, name, detail: app.contentOf(document).path }];
  }
  return kind.startsWith('published ') || kind === 'business event service' ? [{ kind, name, detail: '' }] : [];
}

import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import type {
  Authentication,
  ODataResource,
  PublishedODataService,
  PublishedRestService,
  PublishedWebService,
} from '../../model/services/published.ts';

/** One thing that another system can ask of the app. */
export interface Endpoint {
  /** The qualified name of the published service. */
  service: string;
  kind: 'rest' | 'odata' | 'soap';
  /** In capitals. */
  method: string;
  /** From the app's root. */
  path: string;
  /** Of a web service, whose operations share one path; else empty. */
  operation: string;
  /** Empty where the runtime answers by itself. */
  microflow: string;
  /** What an OData resource exposes; else empty. */
  entity: string;
  /** Methods such as `Basic, Session`, or `none`. */
  authentication: string;
  /** The microflow that does custom authentication. */
  authenticatedBy: string;
  /** The module roles that may call. A web service has none: its microflows have. */
  roles: string[];
}

type Route = Pick<Endpoint, 'method' | 'path'> & Partial<Endpoint>;
type Access = Pick<Endpoint, 'authentication' | 'authenticatedBy' | 'roles'>;

/** The endpoints of one document: none, unless it is a published service that is part of the app. Throws `CorruptUnit`. */
export function endpointsOf(app: App, document: Element): Endpoint[] {
  if (document.excluded) return [];
  const complete = (kind: Endpoint['kind'], access: Access, routes: Route[]): Endpoint[] =>
    routes.map((route) => ({
      service: document.qualifiedName,
      kind,
      operation: '',
      microflow: '',
      entity: '',
      ...access,
      ...route,
    }));
  if (isKind(document, 'published rest service')) {
    const service = app.contentOf(document);
    return complete('rest', accessOf(app, service.authentication, service.roles), restRoutes(service));
  }
  if (isKind(document, 'published odata service')) {
    const service = app.contentOf(document);
    return complete('odata', accessOf(app, service.authentication, service.roles), odataRoutes(service));
  }
  if (!isKind(document, 'published web service', 'published app service')) return [];
  return app.contentOf(document).versions.flatMap((version) => {
    return complete('soap', accessOf(app, version.authentication, []), soapRoutes(document, version));
  });
}

/** With the app's security off, a service's own setting has no effect. */
function accessOf(app: App, { methods, microflow }: Authentication, roles: string[]): Access {
  if (methods.length === 0 || app.security?.level === 'off') {
    return { authentication: 'none', authenticatedBy: '', roles: [] };
  }
  const isCustom = methods.includes('Microflow') || methods.includes('Custom');
  return { authentication: methods.join(', '), authenticatedBy: isCustom ? microflow : '', roles };
}

function restRoutes({ resources }: PublishedRestService): Route[] {
  return resources.flatMap(({ operations }) =>
    operations.map(({ method, path, microflow }) => ({ method, path, microflow })),
  );
}

const ODATA_ROUTES: Record<ODataResource['capabilities'][number]['verb'], [method: string, suffix: string]> = {
  read: ['GET', ''],
  count: ['GET', '/$count'],
  insert: ['POST', ''],
  update: ['PATCH', '({key})'],
  delete: ['DELETE', '({key})'],
};

function odataRoutes({ path, resources, actions, supportsGraphQl }: PublishedODataService): Route[] {
  const root = path.endsWith('/') ? path : `${path}/`;
  const data = resources.flatMap(({ exposedName, element, capabilities }) =>
    capabilities.map(({ verb, microflow }) => {
      const [method, suffix] = ODATA_ROUTES[verb];
      return { method, path: `${root}${exposedName}${suffix}`, microflow, entity: element };
    }),
  );
  return [
    ...data,
    ...actions.map(({ exposedName, element }) => ({ method: 'POST', path: root + exposedName, microflow: element })),
    ...(supportsGraphQl ? [{ method: 'POST', path: root, operation: 'GraphQL' }] : []),
  ];
}

function soapRoutes({ name }: Element, { operations }: PublishedWebService['versions'][number]): Route[] {
  return operations.map(({ exposedName, element }) => ({
    method: 'POST',
    path: `/ws/${name}`,
    operation: exposedName,
    microflow: element,
  }));
}

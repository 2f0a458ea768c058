import { needsNoAuthentication, SERVICE_KINDS, type ServiceKind } from '../../../analysis/access/documents.ts';
import type { Element } from '../../../model/elements.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { PublishedService } from '../../../model/services/published.ts';
import type { Problem } from '../../rule.ts';
import { isProduction } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

/** The services of a Marketplace module for single sign-on are open by design. */
const SIGN_IN = /oauth|oidc|saml|sso(?![a-z]{2})/i;

export const serviceWithoutAuthentication: ReviewRule<ServiceKind> = {
  id: 'service-without-authentication',
  category: 'security',
  severity: 'error',
  title: 'A published service needs no authentication',
  why: 'Anyone who can reach the app can call every operation of the service.',
  fix: 'Require authentication on the service and choose its allowed roles. If it is meant to be public, say so in its documentation with mxpert-ignore.',
  practice: 'authenticate-published-services',
  page: 'howto/security/best-practices-security',
  kinds: SERVICE_KINDS,
  coversMarketplace: true,

  check(element: Element<ServiceKind>, inspection: Inspection): Problem[] {
    const service = inspection.app.contentOf(element);
    // Below Production level a service has no such setting.
    if (!isProduction(inspection) || !needsNoAuthentication(service)) return [];
    const path = 'path' in service && service.path ? ` at ${service.path}` : '';
    if (element.module?.fromMarketplace && SIGN_IN.test(element.qualifiedName + path)) return [];
    const message = `The service${path} requires no authentication.`;
    const mayCheck = takesHeader(service) || readsHeaders(element, inspection);
    return [
      mayCheck
        ? {
            message: `${message} Its microflows read request headers, and may do their own check.`,
            severity: 'warning',
          }
        : { message },
    ];
  },
};

function takesHeader(service: PublishedService): boolean {
  if (!('parameters' in service)) return false;
  const operations = service.resources.flatMap((resource) => resource.operations);
  return [service, ...operations].some(({ parameters }) => parameters.some(({ place }) => place === 'header'));
}

/** Whether any flow that the service leads to looks at the headers. */
function readsHeaders(service: Element, { graph }: Inspection): boolean {
  const reached = new Set([service]);
  for (const element of reached) {
    for (const { to, how } of graph.from(element)) {
      if (to.qualifiedName === 'System.HttpHeader' && how === 'retrieves') return true;
      if (isFlow(to.kind)) reached.add(to);
    }
  }
  return false;
}

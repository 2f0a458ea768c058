import type { Element } from '../../../model/elements.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import { isProduction } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import type { Problem, Rule } from '../rule.ts';

export const serviceWithoutAuthentication: Rule = {
  id: 'service-without-authentication',
  category: 'security',
  severity: 'error',
  title: 'A published service needs no authentication',
  why: 'Anyone who can reach the app can call every operation of the service.',
  fix: 'Require authentication on the service and choose its allowed roles. If it is meant to be public, say so in its documentation with mxpert-ignore.',
  practice: 'authenticate-published-services',
  page: 'howto/security/best-practices-security',
  kinds: ['published rest service', 'published odata service', 'published web service'],

  check(element: Element, inspection: Inspection): Problem[] {
    const { node } = element;
    // Below Production level a service has no such setting.
    if (!isProduction(inspection) || !isOpen(node)) return [];
    const path = node.string('Path').replace(/^\/?(?=.)/, ' at /');
    const message = `The service${path} requires no authentication.`;
    const mayCheck = readsHeaders(element, inspection);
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

function isOpen(service: ModelNode): boolean {
  if (service.has('AuthenticationTypes')) return service.strings('AuthenticationTypes').length === 0;
  return (
    service.string('AuthenticationType') === 'None' ||
    service.children('VersionedWebServices').some((version) => version.string('HeaderAuthentication') === 'None')
  );
}

/** Whether the service takes a header as a parameter, or any flow that it leads to looks at the headers. */
function readsHeaders(service: Element, { graph }: Inspection): boolean {
  if (service.node.filled('ParameterType').some(({ text }) => text === 'Header')) return true;
  const reached = new Set([service]);
  for (const element of reached) {
    for (const { to, how } of graph.from(element)) {
      if (to.qualifiedName === 'System.HttpHeader' && how === 'retrieves') return true;
      if (isFlow(to.kind)) reached.add(to);
    }
  }
  return false;
}

import type { Element } from '../../model/elements.ts';
import type { ModelNode } from '../../mpr/node.ts';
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
    const handlers = inspection.graph.from(element).filter(({ to }) => to.kind === 'microflow');
    const mayCheck =
      handlers.length > 0 &&
      handlers.every(({ to }) => inspection.graph.from(to).some((use) => use.to.qualifiedName === 'System.HttpHeader'));
    return [
      mayCheck
        ? { message: `${message} Its microflows read headers, and may do their own check.`, severity: 'warning' }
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

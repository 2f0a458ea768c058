import { groupBy } from '../../../platform/groups.ts';
import { type CallOut, endpointsOf } from '../../analysis/integrations.ts';
import type { App } from '../../model/app.ts';
import { code, gather, link, linkTo, listed, orElse, type Phrase, paragraph, table } from '../blocks.ts';
import type { Block } from '../content.ts';

export function integrations(app: App, callsOut: CallOut[]): Block[] {
  const endpoints = gather(app.elements, (document) => endpointsOf(app, document)).map((endpoint): Phrase[] => [
    [code(`${endpoint.method} ${endpoint.path}`), endpoint.operation && ` ${endpoint.operation}`],
    linkTo(app, endpoint.service),
    linkTo(app, endpoint.microflow || endpoint.entity),
    endpoint.authentication,
  ]);
  const calls = [
    ...groupBy(callsOut, ({ kind, method, url, service, operation }) =>
      JSON.stringify([kind, method, url, service, operation]),
    ).values(),
  ];
  const events = gather(app.ofKind('business event service'), (service) =>
    app
      .contentOf(service)
      .operations.map(({ verb, event, entity, microflow }): Phrase[] => [
        event,
        verb,
        link(service),
        linkTo(app, microflow || entity),
      ]),
  );
  const external = app
    .ofKind('entity')
    .flatMap((entity): Phrase[][] =>
      entity.source?.kind === 'external' ? [[link(entity), linkTo(app, entity.source.service)]] : [],
    );
  return [
    ...orElse(
      table('In: what other systems can call', ['Endpoint', 'Service', 'Handled by', 'Authentication'], endpoints),
      'The app publishes no service.',
    ),
    ...orElse(
      table(
        'Out: what the app calls',
        ['Kind', 'Address', 'Service', 'Called by'],
        calls.map((alike) => callRow(app, alike)),
      ),
      'No activity calls another system.',
    ),
    ...table('Business events', ['Event', 'The app does', 'Service', 'Through'], events),
    ...table('Entities that another system holds', ['Entity', 'Service'], external),
    ...paragraph('What Java, JavaScript and widgets call or serve is not in the model, and so not listed.'),
  ];
}

const KINDS: Record<CallOut['kind'], string> = {
  rest: 'REST',
  soap: 'SOAP',
  odata: 'OData',
  database: 'Database',
  'app service': 'App service',
  email: 'E-mail',
};

function callRow(app: App, alike: CallOut[]): Phrase[] {
  const [{ kind, method, url, service, operation }] = alike as [CallOut];
  const flows = [...new Set(alike.map(({ flow }) => flow))];
  return [
    KINDS[kind],
    code(`${method} ${url}`.trim()),
    [linkTo(app, service), operation && ` ${operation}`],
    listed(
      flows.map((flow) => linkTo(app, flow)),
      5,
    ),
  ];
}

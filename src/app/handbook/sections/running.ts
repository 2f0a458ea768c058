// What someone who runs the app has to know: its background work, and the constants of an environment.
import { brief } from '../../../platform/text.ts';
import type { EnvironmentConstant } from '../../analysis/integrations.ts';
import type { Links } from '../../analysis/references/usages.ts';
import type { App } from '../../model/app.ts';
import { scheduleText } from '../../render/text/services/scheduling.ts';
import { code, gather, link, linkTo, listed, orElse, type Phrase, table } from '../blocks.ts';
import type { Block } from '../content.ts';

export function scheduledWork({ app, graph }: Links): Block[] {
  const events = gather(app.ofKind('scheduled event'), (document): Phrase[][] => {
    const event = app.contentOf(document);
    return [
      [link(document), scheduleText(event), linkTo(app, event.microflow, 'microflow'), event.enabled ? 'on' : 'off'],
    ];
  });
  const { afterStartup, beforeShutdown, healthCheck } = app.settings ?? {};
  const hooks = Object.entries({
    'After startup': afterStartup,
    'Before shutdown': beforeShutdown,
    'Health check': healthCheck,
  });
  const queues = gather(app.ofKind('queue'), (queue): Phrase[][] => {
    const users = [...new Set(graph.to(queue).map(({ from }) => from))];
    return [
      [
        link(queue),
        app.contentOf(queue).threads,
        listed(
          users.map((user) => link(user)),
          5,
        ),
      ],
    ];
  });
  return [
    ...orElse(
      table('Scheduled events', ['Event', 'When', 'Runs', 'In the model'], events),
      'The app has no scheduled event.',
    ),
    ...table(
      'Run by the runtime',
      ['When', 'Runs'],
      hooks.flatMap(([when, flow]) => (flow ? [[when, linkTo(app, flow, 'microflow')]] : [])),
    ),
    ...table('Task queues', ['Queue', 'Threads', 'Filled by'], queues),
  ];
}

const REASONS: Record<EnvironmentConstant['reason'], string> = {
  secret: 'It is a secret',
  'no default': 'It has no value',
  'local address': "It points to a developer's machine",
  address: 'It is the address of another system',
  configured: 'A configuration overrides it',
};

export function constants(app: App, toSet: EnvironmentConstant[]): Block[] {
  const rows = toSet.map(({ name, reason }): Phrase[] => [
    linkTo(app, name, 'constant'),
    REASONS[reason],
    reason !== 'secret' && code(brief(app.contentNamed(name, 'constant')?.defaultValue ?? '', 120)),
    brief(app.find(name, 'constant')?.documentation ?? '', 200),
  ]);
  return orElse(
    table('', ['Constant', 'Why', 'In the model', 'Documentation'], rows),
    'No constant looks as if an environment must set it.',
  );
}

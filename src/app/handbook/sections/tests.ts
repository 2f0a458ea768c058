import { groupBy } from '../../../platform/groups.ts';
import { countOf } from '../../../platform/text.ts';
import { Reachability } from '../../analysis/reachability.ts';
import type { Links } from '../../analysis/references/usages.ts';
import type { Element } from '../../model/elements.ts';
import { isUnitTest } from '../../model/kinds.ts';
import { isOwn, link, linkTo, listed, type Phrase, paragraph, table } from '../blocks.ts';
import type { Block } from '../content.ts';

/** By references alone: a flow that a test can call need not be checked by it. */
export function unitTests(links: Links): Block[] {
  const { app, graph } = links;
  const microflows = app.ofKind('microflow').filter((flow) => isOwn(flow) && !flow.excluded);
  const tests = microflows.filter(isUnitTest);
  if (tests.length === 0)
    return paragraph("The app's own modules have no unit test: no microflow's name starts with Test_ or UT_.");
  const reachability = new Reachability(links);
  const reached = new Set<Element>(tests);
  for (const element of reached) {
    // A test does not press the buttons of a page that a flow shows.
    for (const used of reachability.usedBy(element))
      if (/^(microflow|rule|java action)$/.test(used.kind)) reached.add(used);
  }
  const others = microflows.filter((flow) => !isUnitTest(flow));
  const row = ([module, flows]: [string, Element[]]): Phrase[] => {
    const missed = flows.filter((flow) => !reached.has(flow)).sort((a, b) => graph.to(b).length - graph.to(a).length);
    return [
      linkTo(app, module, 'module'),
      `${flows.length - missed.length} of ${flows.length}`,
      listed(
        missed.map((flow) => link(flow, flow.name)),
        5,
      ),
    ];
  };
  const hasRunner = app.modules.some(({ name }) => name === 'UnitTesting');
  return [
    ...paragraph(
      `By name, the app has ${countOf(tests.length, 'unit test')}, from which calls lead to `,
      `${others.filter((flow) => reached.has(flow)).length} of its ${countOf(others.length, 'other microflow')}. `,
      'That a test reaches a microflow does not mean that it checks the result.',
      !hasRunner && ' The Unit Testing module, which runs such tests, is not in the app.',
    ),
    ...table(
      '',
      ['Module', 'Microflows reached', 'Not reached, the most used first'],
      [...groupBy(others, ({ module }) => module?.name ?? '')].map(row),
    ),
  ];
}

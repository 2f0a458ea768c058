import { describe, expect, it } from 'vitest';
import { Reachability } from '../../src/app/analysis/reachability.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { entity, object } from './build-app.ts';
import {
  accessRule,
  call,
  constant,
  declare,
  flow,
  order,
  retrieve,
  type Spec,
  step,
  writeShop,
} from './review/kit.ts';

function unreached(spec: Spec) {
  const links = new AppLibrary().open(writeShop({ entities: [], ...spec })).links();
  const reachability = new Reachability(links);
  return links.app.elements
    .filter((element) => element.module?.name === 'Shop' && !element.owner && !reachability.reaches(element))
    .map(({ name }) => name)
    .sort();
}

const nightly = object('ScheduledEvents$ScheduledEvent', { Name: 'Nightly', Microflow: 'Shop.Run' });

describe('reachability', () => {
  it('follows calls from an entry point, and not from flows that only call each other', () => {
    const live = [nightly, flow('Run', [call('Shop.Sub')]), flow('Sub', [])];
    const dead = [flow('A', [call('Shop.B')]), flow('B', [call('Shop.A'), call('Shop.Sub')])];
    expect(unreached({ documents: [...live, ...dead] })).toEqual(['A', 'B']);
  });

  it('does not go through excluded documents or disabled activities', () => {
    const documents = [
      nightly,
      flow('Run', [call('Shop.A', {}, { Disabled: true })]),
      flow('Old', [call('Shop.B')], { Excluded: true, MarkAsUsed: true }),
      flow('A', []),
      flow('B', []),
    ];
    expect(unreached({ documents })).toEqual(['A', 'B', 'Old']);
  });

  it.each([{ Url: 'run' }, { MarkAsUsed: true }, { ExportLevel: 'API' }, { MicroflowActionInfo: object('A$Info') }])(
    'starts at a flow with %j',
    (fields) => {
      expect(unreached({ documents: [flow('Run', [declare('@Shop.Limit')], fields), constant('Limit')] })).toEqual([]);
    },
  );

  it('goes through the source of an action only if the action is reached', () => {
    const action = object('JavaActions$JavaAction', { Name: 'Send' });
    const files = { 'javasource/shop/actions/Send.java': 'Core.microflowCall("Shop.Callback");' };
    const documents = [nightly, action, flow('Callback', [])];
    expect(unreached({ files, documents: [...documents, flow('Run', [])] })).toEqual(['Callback', 'Send']);
    const caller = flow('Run', [step('JavaActionCallAction', { JavaAction: 'Shop.Send' })]);
    expect(unreached({ files, documents: [...documents, caller] })).toEqual([]);
  });

  it('reaches the event handlers of a used entity, and no entity by its access rules', () => {
    const EventHandlers = [object('DomainModels$EventHandler', { Microflow: 'Shop.BCo' })];
    const entities = [order({ EventHandlers, AccessRules: [accessRule('Clerk', 'ReadOnly')] }), entity('Old', [])];
    const documents = [nightly, flow('BCo', [])];
    expect(unreached({ entities, documents: [...documents, flow('Run', [])] })).toEqual(['BCo', 'Old', 'Order']);
    expect(unreached({ entities, documents: [...documents, flow('Run', [retrieve('All')])] })).toEqual(['Old']);
  });
});

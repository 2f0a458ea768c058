import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pictureOf } from '../../../src/app/render/pictures/index.ts';
import { modulePicture } from '../../../src/app/render/pictures/modules.ts';
import { widthOf, wrap } from '../../../src/app/render/pictures/text.ts';
import { action, callOf, collection, entity, idOf, microflow, object, parameter, split } from '../build-app.ts';
import { coveredShapes, edgesBehindBoxes, read, shopWith } from './support.ts';

const HOSTILE = '</text><script>alert("&")</script>';
const drawn = ({ model }, name: string) => read(pictureOf(model, model.named(name)[0]));
const at = (RelativeMiddlePoint: string, Size = '120;60') => ({ RelativeMiddlePoint, Size });
const shapeCalled = ({ shapes }, start: string) => shapes.find(({ title }) => title.startsWith(start));

describe('a flow', () => {
  const flowAt = (place: typeof at) =>
    microflow(
      'Ship',
      [
        { ...parameter('Order', 'Shop.Order'), ...place('0;-100', '30;30') },
        { ...split('paid', '$Order/Paid'), ...place('100;0', '90;60') },
        object('Microflows$LoopedActivity', {
          id: 'loop',
          ...place('400;0', '300;200'),
          LoopSource: object('Microflows$IterableList', { ListVariableName: 'Lines', VariableName: 'Line' }),
          ObjectCollection: collection([
            action('commit', 'CommitAction', { CommitVariableName: 'Line' }, place('100;120')),
          ]),
        }),
        callOf('book', 'Shop.Book', place('700;0')),
        action(
          'create',
          'CreateChangeAction',
          { Entity: 'Shop.Order', VariableName: 'Copy', Commit: 'Yes' },
          place('700;200'),
        ),
        object('Microflows$Annotation', { id: 'note', Caption: HOSTILE, ...place('100;-200', '400;40') }),
      ],
      ['start paid', 'paid loop true', 'paid end false', 'loop book', 'book end', 'book create error', 'create paid'],
    );
  const picture = drawn(shopWith([flowAt(at)]), 'Shop.Ship');

  test('has its steps where they are stored, counted from the corner of their loop', () => {
    expect(shapeCalled(picture, 'For each Line in Lines').box).toEqual({ x: 250, y: -100, width: 300, height: 200 });
    expect(shapeCalled(picture, "Commit 'Line'").box).toEqual({ x: 290, y: -10, width: 120, height: 60 });
  });

  test('can be walked by keyboard in the order in which it runs', () => {
    expect(picture.shapes.map(({ title }) => title)).toEqual([
      `Annotation: ${HOSTILE}`,
      'Parameter Order: Order',
      'Start',
      'Decision: $Order/Paid',
      'For each Line in Lines',
      "Commit 'Line'",
      'Book',
      'End',
      'Create Order, gives Copy, commits with events',
    ]);
    expect(picture.shapes.every(({ attributes }) => attributes.tabindex === '0')).toBe(true);
  });

  test('shows cases, error flows, results and what is called', () => {
    expect(picture.texts).toEqual(expect.arrayContaining(['true', 'false', 'Copy']));
    expect(picture.edges.filter(({ attributes }) => attributes.class.includes('on-error'))).toHaveLength(1);
    expect(shapeCalled(picture, 'Book').attributes).toMatchObject({
      'data-name': 'Shop.Book',
      'data-kind': 'microflow',
    });
  });

  test('keeps markup as text', () => {
    expect(picture.tags).not.toContain('script');
    expect(picture.texts).toContain(HOSTILE);
  });

  test('is laid out from left to right if it has no positions', () => {
    const laidOut = drawn(shopWith([flowAt(() => ({}))]), 'Shop.Ship');
    const [loop, commit, book, create] = ['For each', 'Commit', 'Book', 'Create'].map((start) =>
      shapeCalled(laidOut, start),
    );
    expect(laidOut.edges).toHaveLength(7);
    expect(coveredShapes(laidOut.shapes)).toEqual([commit.title]);
    const lefts = [loop, commit, book, create].map(({ box }) => box.x);
    expect(lefts).toEqual(lefts.toSorted((a, b) => a - b));
  });
});

describe('a domain model', () => {
  const association = (Name: string, fields = {}) => {
    const [from, to] = Name.split('_');
    return object('DomainModels$Association', {
      Name,
      ParentPointer: idOf(from),
      ChildPointer: idOf(to),
      Type: 'Reference',
      ...fields,
    });
  };
  const modelAt = (...locations: (string | undefined)[]) => {
    const Entities = [
      entity('Party', ['Name'], { Location: locations[0] }),
      entity('Order', [HOSTILE], { Location: locations[1] }),
      entity('Customer', [], {
        Location: locations[2],
        MaybeGeneralization: object('DomainModels$Generalization', { Generalization: 'Shop.Party' }),
      }),
    ];
    const Associations = [
      association('Order_Customer'),
      association('Order_Party', { Type: 'ReferenceSet' }),
      association('Party_Party', { Owner: 'Both' }),
    ];
    const CrossAssociations = [
      object('DomainModels$CrossAssociation', {
        Name: 'Order_User',
        ParentPointer: idOf('Order'),
        Child: 'System.User',
      }),
    ];
    return drawn(shopWith([], { Entities, Associations, CrossAssociations }), 'Shop');
  };
  const entitiesOf = ({ shapes }) => shapes.filter(({ attributes }) => attributes['data-kind'] === 'entity');

  test('shows multiplicity, inheritance and associations to other modules', () => {
    const picture = modelAt('0;0', '400;0', '0;300');
    expect(picture.shapes.map(({ title }) => title).filter((title) => title.startsWith('association'))).toEqual([
      'association Order_User: many Shop.Order to one System.User',
      'association Order_Customer: many Shop.Order to one Shop.Customer',
      'association Order_Party: many Shop.Order to many Shop.Party',
      'association Party_Party: one Shop.Party to one Shop.Party',
    ]);
    expect(picture.edges.filter(({ attributes }) => attributes.class.includes('inherits'))).toHaveLength(1);
    expect(picture.tags).not.toContain('script');
    const [party, order, customer] = entitiesOf(picture).map(({ box }) => box);
    expect([order.y, customer.x]).toEqual([party.y, party.x]);
  });

  test.each([
    ['missing', []],
    ['all the same', ['100;100', '100;100', '100;100']],
    ['in part the same', ['0;0', '400;0', '410;10']],
    ['in a row', ['0;0', '0;200', '0;400']],
  ])('hides no entity and no line where positions are %s', (_, locations) => {
    const picture = modelAt(...locations);
    expect(picture.edges).toHaveLength(4);
    expect(coveredShapes(entitiesOf(picture))).toEqual([]);
    expect(edgesBehindBoxes({ ...picture, shapes: entitiesOf(picture) })).toEqual([]);
  });
});

test('no arrow of the module picture passes behind a box, whatever the dependencies', () => {
  const names = ['constructor', '__proto__', HOSTILE, ...'ABCDEFGHI'];
  const pairs = names.flatMap((from) => names.filter((to) => to !== from).map((to) => [from, to]));
  const check = (links: string[][]) => {
    const modules = names.map((name) => ({
      name,
      fromMarketplace: false,
      uses: links
        .filter(([from]) => from === name)
        .map(([, module], index) => ({ module, references: 1 + index * 7, inCycle: false })),
    }));
    const picture = read(modulePicture(modules));
    expect(picture.shapes.map(({ id }) => id)).toEqual(names);
    expect(picture.edges).toHaveLength(links.length);
    expect(edgesBehindBoxes(picture)).toEqual([]);
    expect(coveredShapes(picture.shapes)).toEqual([]);
  };
  fc.assert(fc.property(fc.shuffledSubarray(pairs, { maxLength: 40 }), check), { seed: 1, numRuns: 15 });
});

test('wrapped text fits its width and loses nothing', () => {
  const check = (text: string, width: number) => {
    const lines = wrap(text, width, Infinity);
    expect(lines.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    for (const line of lines) expect(widthOf(line)).toBeLessThanOrEqual(width);
  };
  fc.assert(fc.property(fc.string({ unit: 'grapheme', maxLength: 200 }), fc.integer({ min: 20, max: 200 }), check), {
    seed: 1,
  });
  expect(wrap('SUB_Shipment_BookCourier now', 90, 2)).toEqual(['SUB_Shipment_', 'BookCourier now']);
  expect(wrap('one two three', 30, 2)).toEqual(['one', 'two…']);
});

import { expect, test } from 'vitest';
import { diffApps } from '../../../src/app/diff/changes.ts';
import { changedPictures } from '../../../src/app/diff/pictures.ts';
import { callOf, entity, idOf, microflow, object } from '../build-app.ts';
import { read, shopWith } from './support.ts';

function picturesOf(before, after) {
  return changedPictures(before, after, diffApps(before, after).changes).map(({ draw, ...about }) => ({
    ...about,
    ...read(draw()),
  }));
}

const marked = ({ shapes }) => shapes.filter(({ attributes }) => attributes['data-change']).map(({ title }) => title);

/** A step is `id Called`. */
function flowOf(...steps: string[]) {
  const ids = ['start', ...steps.map((step) => step.split(' ')[0]), 'end'];
  const calls = steps.map((step, index) =>
    callOf(ids[index + 1], `Shop.${step.split(' ')[1]}`, { RelativeMiddlePoint: `${200 * index + 200};0` }),
  );
  return microflow(
    'Ship',
    calls,
    ids.slice(1).map((id, index) => `${ids[index]} ${id}`),
    { id: 'Ship' },
  );
}

test('a changed flow is shown before and after, with a sign on each change', () => {
  const [picture, ...others] = picturesOf(
    shopWith([flowOf('a Check', 'b Pack', 'c Book')]),
    shopWith([flowOf('a Check', 'c Send', 'd Bill')]),
  );
  expect(others).toEqual([]);
  expect(picture).toMatchObject({ kind: 'microflow', name: 'Shop.Ship', change: 'changed' });
  expect(marked(picture)).toEqual(['removed: Pack', 'changed: Book', 'changed: Send', 'added: Bill']);
  expect(picture.texts).toEqual(expect.arrayContaining(['Before', 'After', '+', '−', '~']));
  expect(picture.edges.flatMap(({ attributes }) => attributes['data-change'] ?? [])).toEqual([
    ...Array(3).fill('removed'),
    ...Array(3).fill('added'),
  ]);
});

test('steps that a tool gave other ids, or that only moved, are not marked', () => {
  const [picture] = picturesOf(
    shopWith([flowOf('a Check', 'b Pack')]),
    shopWith([flowOf('a Greet', 'b Check', 'x Pack')]),
  );
  expect(marked(picture)).toEqual(['added: Greet']);
  expect(picturesOf(shopWith([flowOf('a Check')]), shopWith([flowOf('x Check')]))).toEqual([]);
});

test('a flow that came or went is marked as a whole', () => {
  const [empty, full] = [shopWith([]), shopWith([flowOf('a Check')])];
  expect(picturesOf(empty, full).map(marked)).toEqual([['added: Start', 'added: Check', 'added: End']]);
  expect(picturesOf(full, empty).map(({ change }) => change)).toEqual(['removed']);
});

test('a changed domain model keeps what was removed in view', () => {
  const link = (Name: string, from: string, to: string) =>
    object('DomainModels$Association', { id: Name, Name, ParentPointer: idOf(from), ChildPointer: idOf(to) });
  const before = {
    Entities: [entity('Order', ['Number', 'Fax']), entity('Coupon', []), entity('Shop', [])],
    Associations: [link('Order_Coupon', 'Order', 'Coupon')],
  };
  const after = {
    Entities: [{ ...entity('Order', ['Number', 'Mail']), Name: 'Sale' }, entity('Refund', []), entity('Shop', [])],
  };
  const [picture] = picturesOf(shopWith([], before), shopWith([], after));
  expect(picture).toMatchObject({ kind: 'domain model', name: 'Shop', change: 'changed' });
  expect(marked(picture)).toEqual([
    'changed: persistable entity Sale, Number, Mail, Fax',
    'added: persistable entity Refund',
    'removed: persistable entity Coupon',
    'removed: association Order_Coupon: many Shop.Sale to one Shop.Coupon',
  ]);
  expect(picture.texts).toEqual(expect.arrayContaining(['Number', '+ Mail', '− Fax']));
});

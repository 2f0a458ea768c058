import { createHash } from 'node:crypto';
import { Binary, deserialize, serialize } from 'bson';
import { describe, expect, test } from 'vitest';
import { diffApps } from '../../src/app/diff/changes.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { parseUnit } from '../../src/app/mpr/unit.ts';
import { OpenApp } from '../../src/app/open-app.ts';
import { tempFolder } from '../support/folders.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { action, callOf, entity, idOf, microflow, object, shop, text, type UnitSpec, writeApp } from './build-app.ts';
import { realApp } from './support.ts';

type Fields = Record<string, unknown>;
const open = (units: UnitSpec[], options = {}) => new AppLibrary().open(writeApp(tempFolder(), units, options));
const diff = (before: UnitSpec[], after: UnitSpec[], later = {}) =>
  diffApps(open(before), open(after, { format: 'v2', ...later }));
const titles = (before: UnitSpec[], after: UnitSpec[]) =>
  diff(before, after).changes.map(({ change, kind, name }) => `${change} ${kind} ${name}`);
const textOf = (before: Fields, after: Fields) =>
  diff(shop([before]), shop([after]))
    .changes.map(({ text }) => text)
    .join();

const unit = (id: string, container: string, containment: string, content: Fields): UnitSpec => ({
  id,
  container,
  containment,
  bytes: serialize(content),
});
const folder = (id: string, Name: string) => unit(id, 'Shop', 'Folders', object('Projects$Folder', { Name }));
const flow = (name: string, activity: Fields = {}, callee = 'Shop.Other') =>
  microflow(name, [callOf('call', callee, activity)], ['start call', 'call end']);
const page = (widget: Fields) =>
  object('Forms$Page', {
    Name: 'Home',
    Widgets: [object('Forms$Label', { Name: 'label1', Caption: text('Hi'), ...widget })],
  });
const constant = (Name: string, DefaultValue: string) =>
  object('Constants$Constant', { Name, DefaultValue, Type: object('DataTypes$StringType') });

test('added, removed and changed elements come with a diff of their text, from v1 to v2', () => {
  const before = shop([flow('Run'), flow('Same')], { Entities: [entity('Order', ['Total']), entity('Old', [])] });
  const after = shop([flow('Run', {}, 'Shop.New'), flow('Same'), flow('New')], {
    Entities: [entity('Order', ['Total', 'Paid'])],
  });
  expect(diff(before, after).changes).toMatchObject([
    { name: 'Shop.New', change: 'added', text: expect.stringMatching(/^\+microflow Shop.New/) },
    { name: 'Shop.Old', change: 'removed', kind: 'entity', text: expect.stringMatching(/^-entity Shop.Old/) },
    { name: 'Shop.Order', change: 'changed', text: expect.stringMatching(/\n\+ +Paid: String$/) },
    {
      name: 'Shop.Run',
      change: 'changed',
      text: expect.stringMatching(/- {2}call Shop.Other\(\)\n\+ {2}call Shop.New\(\)[^~]*$/),
    },
  ]);
});

test('a rename is one, even if a new element takes the old name, and its callers only follow it', () => {
  const { changes } = diff(
    shop([flow('A'), flow('Caller', {}, 'Shop.A')]),
    shop([flow('B'), flow('Caller', {}, 'Shop.B'), flow('A')]),
  );
  expect(changes).toMatchObject([
    { name: 'Shop.A', change: 'added' },
    { name: 'Shop.B', change: 'renamed', previousName: 'Shop.A' },
    { name: 'Shop.Caller', change: 'changed', followsRename: true },
  ]);
});

test('moving a document moves it; renaming its folder or module does not', () => {
  const run = (container: string) => unit('run', container, 'Documents', flow('Run'));
  const inFolder = [...shop([]), folder('f', 'Orders'), run('f')];
  expect(diff([...shop([]), run('Shop')], inFolder).changes).toMatchObject([
    { change: 'moved', text: '~ moved from Shop to Shop/Orders' },
  ]);
  expect(titles(inFolder, [...shop([]), folder('f', 'Sales'), run('f')])).toEqual(['renamed folder Shop/Sales']);
  const store = (id: string) => unit(id, 'root', 'Modules', object('Projects$ModuleImpl', { Name: 'Store' }));
  expect(titles(inFolder, inFolder.with(1, store('Shop')))).toEqual(['renamed module Store']);
  const two = [...shop([]), store('Store')];
  expect(diff([...two, run('Shop')], [...two, run('Store')]).changes).toMatchObject([
    { change: 'moved', name: 'Store.Run', previousName: 'Shop.Run' },
  ]);
});

test('dragging, resizing and redrawing on the canvas is no change', () => {
  const drawn = (at: string, edges: string[], Width: number) =>
    shop([microflow('Run', [callOf('call', 'Shop.Other', { RelativeMiddlePoint: at, Size: at })], edges)], {
      Entities: [entity('Order', [], { Location: at })],
      Annotations: [object('DomainModels$Annotation', { Caption: 'Note', Location: at, Width })],
    });
  expect(
    titles(drawn('1;2', ['start call', 'call end'], 100), drawn('-30;40', ['call end', 'start call'], 200)),
  ).toEqual([]);
});

test('joining the same boxes in another order is a change', () => {
  const steps = [action('a', 'CommitAction', { CommitVariableName: 'A' }), callOf('b', 'Shop.Other')];
  const changed = textOf(
    microflow('Run', steps, ['start a', 'a b', 'b end']),
    microflow('Run', steps, ['start b', 'b a', 'a end']),
  );
  expect(changed).toMatch(/^@@[^~]*$/);
});

describe('a change that the text form does not show is reported', () => {
  const styled = (Class: string, fields = {}) => page({ Appearance: object('Forms$Appearance', { Class }), ...fields });

  test('a class, alone or beside a change that it does show', () => {
    expect(textOf(styled('a'), styled('b'))).toBe("~ label1 > Class: 'a' -> 'b'");
    expect(textOf(styled('a'), styled('b', { Caption: text('Bye') }))).toMatch(
      /\+.*'Bye'\n~ label1 > Class: 'a' -> 'b'$/,
    );
  });

  test('a translation, an image and a note on the domain model', () => {
    const dutch = (Text: string) =>
      page({
        Caption: object('Texts$Text', {
          Items: [text('Hi').Items[1], object('Texts$Translation', { LanguageCode: 'nl_NL', Text })],
        }),
      });
    expect(textOf(dutch('Hoi'), dutch('Dag'))).toBe("~ label1 > nl_NL > Text: 'Hoi' -> 'Dag'");
    const images = (bytes: string) =>
      object('Images$ImageCollection', {
        Name: 'Images',
        Images: [object('Images$Image', { Name: 'logo', Image: Buffer.from(bytes) })],
      });
    expect(textOf(images('a'), images('b'))).toBe('~ logo > Image: changed');
    expect(titles(shop([], { Documentation: 'a' }), shop([], { Documentation: 'b' }))).toEqual(['changed module Shop']);
  });

  test('documentation of several lines, once', () => {
    const noted = (Documentation: string) => microflow('Run', [], ['start end'], { Documentation });
    expect(textOf(noted('Kept\r\nOld'), noted('Kept\r\nNew\r\nMore'))).toMatch(/^@@[^~]+\+ +\/\/ More[^~]*$/);
  });

  test('an entity that was deleted and made again', () => {
    const made = (guid: string) => shop([], { Entities: [entity('Order', [], { id: guid, GUID: idOf(guid) })] });
    expect(diff(made('a'), made('b')).changes).toMatchObject([
      { text: expect.stringContaining('data does not carry over') },
    ]);
  });

  test('a secret, without its value', () => {
    expect(textOf(constant('ApiKey', 'Summer'), constant('ApiKey', 'Winter'))).toBe('~ DefaultValue: changed');
    const security = (AdminPassword: string) => [
      ...shop([]),
      unit(
        'security',
        'root',
        'ProjectDocuments',
        object('Security$ProjectSecurity', {
          AdminPassword,
          DemoUsers: [object('Security$DemoUserImpl', { UserName: 'demo', Password: AdminPassword })],
        }),
      ),
    ];
    const { changes } = diff(security('Summer'), security('Winter'));
    expect(changes).toMatchObject([{ text: '~ AdminPassword: changed\n~ demo > Password: changed' }]);
  });
});

test('a field that another version of Mendix adds is no change', () => {
  const [before, after] = [shop([page({})]), shop([page({ NativeFlavor: 'Plain' })])];
  expect(diff(before, after, { version: '11.0.0' }).changes).toEqual([]);
  expect(diff(before, after).changes).toHaveLength(1);
});

test('what cannot be read is named, and is neither added nor removed', () => {
  const whole = shop([flow('Run')], { Entities: [entity('Order', [])] });
  const damaged = whole.map((each, index) => (index < 2 ? each : { ...each, bytes: each.bytes.subarray(0, 40) }));
  for (const result of [diff(whole, damaged), diff(damaged, whole)]) {
    expect(result.changes).toEqual([]);
    expect(result.incomplete).toHaveLength(2);
  }
});

describe.skipIf(!hasSharedData)('real apps', () => {
  test.each(['admin-essentials-mx10', 'audit-trail-mx8', 'push-notifications-mx7'])(
    '%s with every id replaced and every box dragged is unchanged',
    (name) => {
      const app = new AppLibrary().open(realApp(name));
      const disguised = (value: unknown, key: string): unknown => {
        if (value instanceof Binary && /^\$ID$|Pointer$/.test(key))
          return createHash('md5').update(value.buffer).digest();
        if (/^(RelativeMiddlePoint|Location)$/.test(key) && /^-?\d+;-?\d+$/.test(String(value))) return '7;7';
        if (Array.isArray(value)) return value.map((item) => disguised(item, ''));
        if (value?.constructor !== Object) return value;
        return Object.fromEntries(Object.entries(value).map(([field, inner]) => [field, disguised(inner, field)]));
      };
      const units = app.model.stored.units.map(({ id, containerId, containment, bytes }) => ({
        id: `new ${id}`,
        containerId: `new ${containerId}`,
        containment,
        ...parseUnit(bytes && serialize(disguised(deserialize(bytes), '') as Fields)),
      }));
      expect(diffApps(app, new OpenApp({ ...app.model.stored, units }))).toEqual({ changes: [], incomplete: [] });
    },
  );
});

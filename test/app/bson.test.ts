import { deserialize, Long, serialize } from 'bson';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { ModelNode } from '../../src/app/mpr/node.ts';
import { parseUnit } from '../../src/app/mpr/unit.ts';
import { OpenApp } from '../../src/app/open-app.ts';
import { describe as describeElement } from '../../src/app/render/text/describe.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { realApp } from './support.ts';

const scalar = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.integer(),
  fc.double({ noNaN: true }),
  fc.boolean(),
  fc.date({ noInvalidDate: true }),
  fc.maxSafeInteger().map((value) => Long.fromNumber(value)),
);
const { document } = fc.letrec((tie) => ({
  document: fc.dictionary(
    fc.stringMatching(/^[A-Zé][\wé]{0,8}$/),
    fc.oneof({ maxDepth: 3 }, scalar, fc.constant(null), fc.uint8Array(), tie('document'), tie('list')),
    { maxKeys: 5 },
  ),
  list: fc.array(fc.oneof({ maxDepth: 3 }, scalar, tie('document')), { maxLength: 4 }).map((items) => [2, ...items]),
}));

function ours(value) {
  if (Array.isArray(value)) return value.map(ours);
  return value instanceof ModelNode
    ? Object.fromEntries(value.fields().map(([key, each]) => [key, ours(each)]))
    : value;
}

function theirs(value) {
  if (Array.isArray(value)) return value.slice(1).map(theirs);
  if (typeof value !== 'object' || value instanceof Date) return value;
  const held = Object.entries(value).filter(([, each]) => each !== null && each._bsontype !== 'Binary');
  return Object.fromEntries(held.map(([key, each]) => [key, theirs(each)]));
}

test('the cursor reads what bson reads', () => {
  fc.assert(
    fc.property(document, (value) => {
      const bytes = Buffer.from(serialize(value));
      expect(ours(new ModelNode(bytes))).toEqual(theirs(deserialize(bytes)));
    }),
  );
});

test('a unit that is cut anywhere is refused', () => {
  const bytes = serialize({ $Type: 'A$B', Items: [2, { Name: 'x' }] });
  for (let length = 0; length < bytes.length; length++) expect(parseUnit(bytes.subarray(0, length)).fault).toBeTruthy();
});

test('nesting past 256 levels is refused', () => {
  const nested = (levels: number) => (levels === 1 ? {} : { Inner: nested(levels - 1) });
  const read = (levels: number) => () => ours(new ModelNode(Buffer.from(serialize(nested(levels)))));
  expect(read(256)).not.toThrow();
  expect(read(257)).toThrow('deeper than 256');
});

describe.skipIf(!hasSharedData)('real units, mutated', () => {
  test.each(['unit-testing-mx9', 'push-notifications-mx7'])('%s still answers', (name) => {
    const { stored } = new AppLibrary().open(realApp(name)).model;
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(fc.array(edits, { minLength: 7, maxLength: 7 }), (plans) => {
        const units = stored.units.map(({ id, containerId, containment, bytes }, index) => {
          const copy = Buffer.from(bytes);
          for (const [at, byte] of plans[index % 7]) copy[(at + index * 31) % copy.length] = byte;
          return { id, containerId, containment, ...parseUnit(copy) };
        });
        const app = new OpenApp({ ...stored, units });
        expect(app.overview().modules.length).toBeGreaterThan(0);
        for (const element of app.model.elements) expect(describeElement(app.model, element).text).not.toBe('');
        expect(app.usages('System.User', 'entity', 5).incomplete.length).toBeGreaterThan(0);
      }),
      { numRuns: 20, endOnFailure: true },
    );
  });
});

test('a search or a walk of the bytes finds the strings that the fields hold', () => {
  const strings = (node) =>
    node.fields().flatMap(([field, value]) =>
      [value].flat().flatMap((item) => {
        if (item instanceof ModelNode) return strings(item);
        return typeof item === 'string' ? { field, text: item, listed: Array.isArray(value) } : [];
      }),
    );
  const plain = (found) => found.map(({ field, text }) => [field, text]);
  fc.assert(
    fc.property(document, fc.nat(), (value, pick) => {
      const node = new ModelNode(Buffer.from(serialize(value)));
      const all = strings(node);
      const { field = 'A' } = all[pick % all.length] ?? {};
      const walked = [];
      node.walkStrings(new Set(), (_holder, field, text) => walked.push([field, text]));
      expect(walked).toEqual(plain(all.filter(({ text }) => text)));
      expect(plain(node.filled(field))).toEqual(
        plain(all.filter((each) => each.field === field && each.text && !each.listed)),
      );
    }),
  );
});

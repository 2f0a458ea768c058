// Tools other than Studio Pro write a flow anew: with other ids, and with its objects in another order.
import { createHash } from 'node:crypto';
import { Binary, deserialize, serialize } from 'bson';
import { describe, expect, test } from 'vitest';
import { diffApps } from '../../src/app/diff/changes.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { parseUnit } from '../../src/app/mpr/unit.ts';
import { OpenApp } from '../../src/app/open-app.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { realApp } from './support.ts';

const hash = (data) => createHash('md5').update(data).digest();
const isObject = (value) => value?.constructor === Object;

function savedAnew(value, key = '') {
  if (value instanceof Binary && /^\$ID$|Pointer$/.test(key)) return new Binary(hash(value.buffer));
  if (key === 'RelativeMiddlePoint') return '7;7';
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([field, inner]) => [field, savedAnew(inner, field)]));
  }
  if (!Array.isArray(value)) return value;
  const [marker, ...items] = value.map((item) => savedAnew(item));
  // The new ids are hashes, so their order is a shuffle.
  if (/^(Objects|Flows|ParameterMappings)$/.test(key)) items.sort((a, b) => Buffer.compare(a.$ID.buffer, b.$ID.buffer));
  return value.length > 0 ? [marker, ...items] : [];
}

function eachObject(value, visit) {
  if (isObject(value)) visit(value);
  if (isObject(value) || Array.isArray(value)) for (const inner of Object.values(value)) eachObject(inner, visit);
  return value;
}

/** Changes every call, so that none is left to be found by being the same. */
const editCalls = (flow) =>
  eachObject(flow, (object) => {
    if (object.$Type === 'Microflows$ActionActivity' && object.Action?.MicroflowCall) object.Documentation = 'Checked';
  });

describe.skipIf(!hasSharedData).each(['admin-essentials-mx10', 'push-notifications-mx7'])('the flows of %s', (name) => {
  function changesAfter(rewrite) {
    const app = new AppLibrary().open(realApp(name));
    const units = app.model.stored.units.map((unit) => {
      if (!unit.root?.type.startsWith('Microflows$')) return unit;
      return { ...unit, ...parseUnit(serialize(rewrite(deserialize(unit.bytes)))) };
    });
    return diffApps(app, new OpenApp({ ...app.model.stored, units })).changes;
  }

  test('are unchanged when they are saved anew', () => {
    expect(changesAfter(savedAnew)).toEqual([]);
  });

  test('show the same edits, whether or not they were saved anew as well', () => {
    const edits = changesAfter(editCalls);
    expect(edits.length).toBeGreaterThan(5);
    expect(changesAfter((flow) => savedAnew(editCalls(flow)))).toEqual(edits);
  });
});

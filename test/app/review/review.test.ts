import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'bson';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { AppLibrary } from '../../../src/app/library.ts';
import { baselineText, readBaseline } from '../../../src/app/rules/review/baseline.ts';
import { RULES } from '../../../src/app/rules/review/checks/index.ts';
import { reviewApp } from '../../../src/app/rules/review/review.ts';
import { parseReviewSettings, readReviewSettings } from '../../../src/app/rules/review/settings.ts';
import { suppresses } from '../../../src/app/rules/review/suppression.ts';
import { readSettings } from '../../../src/platform/settings.ts';
import { tempFolder } from '../../support/folders.ts';
import { shop, writeApp } from '../build-app.ts';
import {
  call,
  commit,
  constant,
  create,
  decide,
  declare,
  type Fields,
  flow,
  loop,
  remove,
  rest,
  retrieve,
  review,
  running,
} from './kit.ts';

const slow = (Name: string, fields: Fields = {}, activity: Fields = {}) =>
  flow(Name, [loop([commit('Each', {}, activity)])], fields);
const rule = 'commit-in-loop';
const elementsOf = (...given: Parameters<typeof review>) => review(...given).findings.map(({ element }) => element);

describe('the scope of a review', () => {
  const app = { documents: [slow('A')], other: [slow('B')], otherFromMarketplace: true };

  it('leaves Marketplace modules out unless they are asked for', () => {
    expect(review(app, { rule })).toMatchObject({ findings: [{ element: 'Shop.A' }], skippedModules: ['Other'] });
    expect(elementsOf(app, { rule, includeMarketplace: true })).toEqual(['Other.B', 'Shop.A']);
    expect(elementsOf(app, { rule, module: 'other' })).toEqual(['Other.B']);
    expect(elementsOf(app, { rule, excludeModules: ['Shop'] })).toEqual([]);
  });

  it('takes in the Marketplace flows that the team has changed', () => {
    const calling = (name: string, callee: string) => flow(name, [call(callee), loop([commit('Each')])]);
    const other = [slow('B'), calling('Edited', 'Shop.A'), calling('Caller', 'Other.Edited')];
    expect(elementsOf({ ...app, other }, { rule })).toEqual(['Other.Caller', 'Other.Edited', 'Shop.A']);
    expect(elementsOf({ ...app, other }, { rule, excludeModules: ['Other'] })).toEqual(['Shop.A']);
  });

  it('takes a category, and suggests the nearest name for a wrong one', () => {
    expect(Object.keys(review(app, { rule: 'Performance' }).categoryScores)).toEqual(['performance']);
    expect(() => review(app, { rule: 'comit-in-loop' })).toThrow(/Did you mean .*commit-in-loop/);
    expect(() => review(app, { module: 'Shpo' })).toThrow(/Shop/);
  });

  it('withholds unused-element when a unit is unreadable, and runs the rest', () => {
    const { withheld, findings, incomplete } = review({ documents: [slow('A'), new Uint8Array(9)] });
    expect(withheld.map((each) => each.rule)).toEqual(['flag-never-set', 'unused-element']);
    expect(incomplete).toHaveLength(1);
    expect(findings.map((each) => each.rule)).toContain(rule);
    expect(findings.map((each) => each.rule)).not.toContain('unused-element');
  });

  it('judges an exported module without the app around it', () => {
    const mpr = writeApp(tempFolder(), shop([flow('A', [call('Elsewhere.B'), call('Shop.Gone')])]));
    const folder = tempFolder({ 'Shop.mpk': zipSync({ 'project.mpr': readFileSync(mpr) }) });
    const { findings, withheld } = reviewApp(new AppLibrary().open(join(folder, 'Shop.mpk')));
    expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ location: 'Shop.Gone' }]);
    expect(withheld).toMatchObject([{ rule: 'flag-never-set' }, { rule: 'unused-element' }]);
  });

  it('survives damage at any byte of a flow that others call', () => {
    const sound = serialize(flow('Hurt', [retrieve('Orders'), loop([rest(), remove('Each'), call('Shop.A')])]));
    const damage = fc.tuple(fc.nat(sound.length - 1), fc.nat(255));
    fc.assert(
      fc.property(damage, ([at, byte]) => {
        const documents = [
          slow('A'),
          flow('Caller', [loop([call('Shop.Hurt')])]),
          Buffer.from(sound).fill(byte, at, at + 1),
        ];
        expect(review({ documents }).findings).toContainEqual(expect.objectContaining({ rule, element: 'Shop.A' }));
      }),
      { numRuns: 100 },
    );
  });

  it('shows no secret', () => {
    const documents = [
      constant('ApiKey', { DefaultValue: 'hunter2', ExposedToClient: true }),
      flow('A', [rest({ authorization: "'hunter2'" })]),
    ];
    const result = review({
      documents: [...documents, flow('B', [decide("$A/B = '' or $Given = 'a1b2c3d4e5f6hunter2'")])],
    });
    expect(result.findings.filter(({ category }) => category === 'security').length).toBeGreaterThanOrEqual(3);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });
});

describe('scores', () => {
  it('fall with each finding, and most with an error', () => {
    const [none, one, two] = [[], [slow('A')], [slow('A'), slow('B')]].map(
      (documents) => review({ documents }, { rule }).score,
    );
    expect(none).toBe(100);
    expect(one).toBeLessThan(none);
    expect(two).toBeLessThan(one);
    expect(review({ documents: [slow('A')] }, { rule, rules: { [rule]: { severity: 'error' } } }).score).toBeLessThan(
      two,
    );
  });
});

describe('fingerprints', () => {
  const fingerprints = (nodes: Parameters<typeof running>[0]) =>
    review(running(nodes), { rule }).findings.map(({ fingerprint }) => fingerprint);

  it('outlast other edits, and tell a second like activity from the first', () => {
    const [first] = fingerprints([loop([commit('Each')])]);
    expect(fingerprints([declare('1'), loop([commit('Each', { RefreshInClient: true })])])).toEqual([first]);
    const both = fingerprints([loop([commit('Each'), commit('Each')])]);
    expect(new Set(both).size).toBe(2);
    expect(both).toContain(first);
  });

  it('come back from a baseline file, also one that Windows saved', () => {
    const { findings } = review(running([loop([commit('Each')])]));
    const folder = tempFolder({
      'a.json': Buffer.from(`\uFEFF${baselineText(findings)}`, 'utf16le'),
      'none.json': baselineText([]),
      'bad.json': 'hunter2',
    });
    expect(readBaseline(join(folder, 'a.json'))).toEqual(new Set(findings.map(({ fingerprint }) => fingerprint)));
    expect(readBaseline(join(folder, 'none.json')).size).toBe(0);
    expect(() => readBaseline(join(folder, 'bad.json'))).toThrow(/is not valid JSON: line 1/);
    expect(() => readBaseline(join(folder, 'gone.json'))).toThrow(/does not exist/);
  });
});

describe('mxpert-ignore', () => {
  it('works in the documentation of a document or an activity, for the rules that it names', () => {
    const documents = [
      slow('A', { Documentation: 'Small list.\r\nmxpert-ignore large-flow, commit-in-loop: five items at most' }),
      slow('B', {}, { Documentation: 'mxpert-ignore' }),
      slow('C', { Documentation: 'mxpert-ignore indirect-commit-in-loop' }),
    ];
    expect(review({ documents }, { rule })).toMatchObject({ findings: [{ element: 'Shop.C' }], suppressed: 2 });
  });

  it('suppresses exactly the listed rules', () => {
    const ids = RULES.map(({ id }) => id);
    fc.assert(
      fc.property(
        fc.subarray(ids, { minLength: 1 }),
        fc.constantFrom(...ids),
        fc.constantFrom(', ', ' ', ','),
        fc.string(),
        (listed, id, joint, reason) => {
          expect(suppresses(`mxpert-ignore ${listed.join(joint)}: ${reason}`, id)).toBe(listed.includes(id));
        },
      ),
    );
  });
});

describe('settings', () => {
  it('switch a rule off, and change its severity and limits', () => {
    const { options, faults } = parseReviewSettings({
      rules: { [rule]: 'off', 'flow-naming': false, 'large-flow': { max: 1, severity: 'error' } },
    });
    const { findings } = review({ documents: [slow('Plain')] }, options);
    expect(faults).toEqual([]);
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'large-flow', severity: 'error' }));
    expect(findings.filter((each) => each.rule === rule || each.rule === 'flow-naming')).toEqual([]);
  });

  it('name each bad value, and keep the good ones', () => {
    const { options, faults } = parseReviewSettings({
      rule: 1,
      rules: { 'large-flw': 'off', 'large-flow': { max: 'ten' }, [rule]: 'off' },
    });
    expect(faults).toEqual([
      expect.stringMatching(/"rule".*rules/),
      expect.stringMatching(/large-flw.*large-flow/),
      expect.stringMatching(/large-flow\.max must be/),
    ]);
    expect(options.rules).toMatchObject({ [rule]: { off: true }, 'large-flow': { limits: { max: 25 } } });
  });

  it('never throw, whatever the JSON', () => {
    const rules = fc.dictionary(fc.constantFrom(...RULES.map(({ id }) => id), 'constructor'), fc.jsonValue());
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), fc.record({ rules, baseline: fc.jsonValue() })), (given) => {
        const limits = Object.values(parseReviewSettings(given).options.rules ?? {}).flatMap((each) =>
          Object.values(each.limits ?? {}),
        );
        expect(limits.every(Number.isInteger)).toBe(true);
      }),
    );
  });

  it('are found in the workspace around an app, and name no file outside it', () => {
    const [workspace, outside] = [tempFolder({ 'src/App.mpr': '', 'ci/b.json': '' }), tempFolder({ 'b.json': '' })];
    symlinkSync(outside, join(workspace, 'link'), 'junction');
    const read = (baseline: string) => {
      writeFileSync(join(workspace, 'mxpert.config.json'), JSON.stringify({ review: { baseline } }));
      return readReviewSettings(join(workspace, 'src', 'App.mpr'), [workspace], readSettings({ MXPERT_HOME: outside }));
    };
    expect(read('ci\\b.json').baseline).toBe(join(workspace, 'ci', 'b.json'));
    expect(read('later.json').faults).toEqual([expect.stringContaining('does not exist yet')]);
    for (const path of ['../b.json', join(outside, 'b.json'), 'link/b.json']) {
      expect(read(path).baseline).toBeUndefined();
      expect(read(path)).toMatchObject({
        isValid: true,
        faults: [expect.stringContaining('inside the workspace')],
      });
    }
  });
});

describe('a missing name', () => {
  const rulesOn = (nodes, options = {}) =>
    review(running(nodes, constant('Old', { Excluded: true })), options)
      .findings.filter(({ severity }) => severity === 'error')
      .map(({ rule }) => rule);

  it.each([
    ['a constant', () => [declare('@Shop.Gone')]],
    ['an excluded constant', () => [declare('@Shop.Old')]],
    ['an enumeration value', () => [declare('Shop.Status.Gone')]],
    ['an association', () => [create('Order'), declare('$Order/Shop.Order_Gone/Shop.Gone/Name')]],
    ['an association in an XPath', () => [retrieve('Orders', { xpath: '[Shop.Order_Gone = empty]' })]],
  ])('of %s is reported by one rule', (_, nodes) => {
    expect(new Set(rulesOn(nodes()))).toEqual(new Set(['broken-reference']));
  });

  it('leaves the other faults of its text, and is still found with broken-reference off', () => {
    expect(rulesOn([declare('upper(@Shop.Gone)')])).toEqual(['broken-reference', 'invalid-expression']);
    const rules = { 'broken-reference': { off: true } };
    expect(rulesOn([declare('@Shop.Gone')], { rules })).toEqual(['invalid-expression']);
  });
});

describe('a Marketplace module', () => {
  const unusedWith = (other) =>
    review(
      { entities: [], documents: [flow('SUB_Hook', [])], other, otherFromMarketplace: true },
      { rule: 'unused-element' },
    ).findings.map(({ element }) => element);

  it("keeps alive what it uses of the team's, also by a name in quotes", () => {
    expect(unusedWith([flow('Run', [])])).toEqual(['Shop.SUB_Hook']);
    expect(unusedWith([flow('Run', [call('Shop.SUB_Hook')])])).toEqual([]);
    expect(unusedWith([flow('Run', [declare("'Shop.SUB_Hook'")])])).toEqual([]);
  });

  it('is followed from a loop, although it names nothing of the team', () => {
    const other = [flow('Outer', [call('Other.Inner')]), flow('Inner', [commit('Order')])];
    const spec = { ...running([loop([call('Other.Outer')])]), other, otherFromMarketplace: true };
    const { findings } = review(spec, { rule: 'indirect-commit-in-loop' });
    expect(findings).toMatchObject([{ callPath: ['Shop.ACT_Run', 'Other.Outer', 'Other.Inner'] }]);
  });
});

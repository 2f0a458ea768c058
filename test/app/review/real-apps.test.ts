import { describe, expect, it } from 'vitest';
import { AppLibrary } from '../../../src/app/library.ts';
import { OpenApp } from '../../../src/app/open-app.ts';
import { reviewApp } from '../../../src/app/rules/review/review.ts';
import { hasSharedData } from '../../support/shared-data.ts';
import { expectedFacts, REAL_APPS, realApp } from '../support.ts';

describe.skipIf(!hasSharedData)('the review of real apps', () => {
  it.each(REAL_APPS)('agrees with the independent facts of %s', (name) => {
    const app = new AppLibrary().open(realApp(name));
    const { findings, withheld } = reviewApp(app, { includeMarketplace: true });
    const { commitsInLoop, modules, missingUnits, calls } = expectedFacts(name);
    const elementsOf = (rule: string) =>
      [...new Set(findings.filter((each) => each.rule === rule).map(({ element }) => element))].sort();
    const excluded = Object.values<{ excluded: string[] }>(modules).flatMap((module) => module.excluded);
    expect(elementsOf('commit-in-loop')).toEqual(commitsInLoop.filter((flow: string) => !excluded.includes(flow)));
    expect(withheld.length > 0).toBe(missingUnits > 0);
    // These apps build, so nothing in them is broken.
    expect(elementsOf('broken-reference')).toEqual([]);
    const unused = elementsOf('unused-element');
    const called = Object.entries<string[]>(calls)
      .filter(([caller]) => !unused.includes(caller) && !excluded.includes(caller))
      .flatMap(([, callees]) => callees);
    const inDisabledActivity = (element: string) =>
      findings.some((each) => each.element === element && each.message.includes('a disabled activity'));
    expect(unused.filter((element) => called.includes(element) && !inDisabledActivity(element))).toEqual([]);
    expect(new Set(findings.map(({ fingerprint }) => fingerprint)).size).toBe(findings.length);
  });

  it.each(['paradym-mx10', 'push-notifications-mx7'])(
    'finds each user of documents that were taken out of %s',
    (name) => {
      const { model, graph } = new AppLibrary().open(realApp(name));
      const kinds = /^(microflow|nanoflow|page|snippet|layout|constant|enumeration|java action|import mapping)$/;
      const documents = model.elements.filter(
        ({ kind, module, excluded }) => kinds.test(kind) && !module?.builtIn && !excluded,
      );
      const gone = documents.filter((_, index) => index % 5 === 0);
      const units = model.stored.units.filter(({ id }) => !gone.some(({ unitId }) => unitId === id));
      const { findings } = reviewApp(new OpenApp({ ...model.stored, units }), {
        includeMarketplace: true,
        rule: 'broken-reference',
      });
      const expected = gone.flatMap((to) =>
        graph
          .to(to)
          .filter(
            ({ from, how }) =>
              !gone.includes(from) &&
              !from.excluded &&
              how !== 'names' &&
              !/^(page template|building block)$/.test(from.kind),
          )
          .map(({ from }) => `${from.qualifiedName} ${to.qualifiedName}`),
      );
      expect(expected.length).toBeGreaterThan(50);
      const found = findings.map(({ element, location }) => `${element} ${location?.split('.', 2).join('.')}`);
      expect(expected.filter((each) => !found.includes(each))).toEqual([]);
    },
  );
});

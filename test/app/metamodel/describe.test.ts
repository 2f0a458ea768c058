import { beforeAll, describe, expect, test } from 'vitest';
import { hasSharedData } from '../../support/shared-data.ts';
import { familyOf, isCosmetic, LISTS, matcherOf } from './cosmetic.ts';
import { Survey } from './survey.ts';

/** To look at a few types while working on them: `ONLY_TYPES='DataView|ListView'`. */
const ONLY = new RegExp(process.env.ONLY_TYPES ?? '');

describe.skipIf(!hasSharedData)('every stored property changes the text of describe, or is listed as cosmetic', () => {
  let survey: Survey;
  beforeAll(() => {
    survey = new Survey();
  });

  test.each(Object.entries(LISTS))('in %s', (family, list) => {
    const subjects = survey.properties.filter(({ type }) => familyOf(type) === family && ONLY.test(type));
    const verdicts = subjects.map((subject) => ({ ...subject, ...survey.judge(subject) }));
    const hidden = verdicts.filter(({ shown }) => !shown);
    const missing = new Map<string, string[]>();
    for (const { type, field, remark } of hidden.filter(({ type, field }) => !isCosmetic(type, field))) {
      missing.set(type, [...(missing.get(type) ?? []), remark ? `${field} (${remark})` : field]);
    }
    const unused = Object.values(list)
      .flat()
      .filter((entry) => {
        const matches = matcherOf(entry.replace(/=.*/, ''));
        return !survey.properties.some(({ type, field }) => matches(type, field));
      });
    const faults = [
      ...[...missing].map(([type, fields]) => `${type}: ${fields.join(', ')}`).sort(),
      ...unused.map((entry) => `${entry} is listed as cosmetic, but is no property`),
    ];
    const shown = subjects.length - hidden.length;
    const share = Math.round((100 * shown) / subjects.length);
    console.log(`${family}: the text shows ${shown} of ${subjects.length} stored properties (${share}%)`);
    expect(faults).toEqual([]);
  });
});

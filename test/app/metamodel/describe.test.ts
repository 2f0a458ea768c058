import { beforeAll, describe, expect, test } from 'vitest';
import { hasSharedData } from '../../support/shared-data.ts';
import { familyOf, isCosmetic, LISTS, matcherOf } from './cosmetic.ts';
import { Survey } from './survey.ts';

/** To look at a few types while working on them: `ONLY_TYPES='DataView|ListView'`. */
const ONLY = new RegExp(process.env.ONLY_TYPES ?? '');

let survey: Survey;
beforeAll(() => {
  if (hasSharedData) survey = new Survey();
});

describe.skipIf(!hasSharedData)('every stored property changes the text of describe, or is listed as cosmetic', () => {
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

/** Strings that Studio Pro holds to the form of a name or a code, or that are picked from a list. */
const NOT_FREE_TEXT = [
  /(Name|Variable|Key|Code|Type|Id|IdString|Version|Role)$/,
  /\.(VariableName\w+|(Attribute|Entity|Parameter)Path|Attribute|AttributeValue|EntitySet|ConstrainedBy)$/,
  /\.(ListenTarget|PopupCloseAction|OutcomeValue|CollectionClass|Prefix)$/,
  /DesignPropertyValue\.(Option|StringValue)$/,
  /(EnumerationCase|UserTaskOutcome|AttributeEnumerationItem)\.Value$/,
];

test.skipIf(!hasSharedData)('a token in any stored text is masked when it is decoded', () => {
  const token = ['ghp', 'k7Qm2Xw9Lr4Tz8Vb1Nc6Hs3Jd5Fg0Py2Ae7U'].join('_');
  const subjects = survey.properties.filter(
    ({ type, field }) => ONLY.test(type) && !NOT_FREE_TEXT.some((pattern) => pattern.test(`${type}.${field}`)),
  );
  const leaks = subjects.filter((subject) => survey.leaks(subject, token));
  expect(leaks.map(({ type, field }) => `${type}.${field}`)).toEqual([]);
});

import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { UPGRADE_RULES } from '../../../src/app/rules/upgrade/facts/index.ts';
import { packageFile } from '../../../src/platform/paths.ts';
import { code } from './cases/code.ts';
import { language } from './cases/language.ts';
import { model } from './cases/model.ts';
import { pages } from './cases/pages.ts';
import { settings } from './cases/settings.ts';
import { plan } from './kit.ts';

const CASES = { ...code, ...language, ...model, ...pages, ...settings };

test('every rule has an id of its own, a case and a practice', () => {
  expect(UPGRADE_RULES.map(({ id }) => id).sort()).toEqual(Object.keys(CASES).sort());
  expect(UPGRADE_RULES.filter(({ practice }) => !existsSync(packageFile('practices', `${practice}.md`)))).toEqual([]);
});

describe.each(UPGRADE_RULES)('$id', ({ id, since, effect, step }) => {
  const [breaks, spares] = CASES[id];
  const findings = (spec) => plan({ version: '7.23.0', ...spec }, { rule: id }).findings;

  test('finds its case, and spares the near miss and an app that is past it', () => {
    const found = findings(breaks);
    expect(found.length).toBeGreaterThan(0);
    for (const finding of found) {
      expect(finding).toMatchObject({
        rule: id,
        effect,
        url: expect.stringMatching(/^https:\/\/docs\.mendix\.com\/[\w./-]+\/$/),
      });
      expect(finding.element ?? finding.file).toBeTruthy();
      expect(`${finding.message} ${finding.url}`).not.toMatch(/undefined/);
    }
    expect(findings(spares)).toEqual([]);
    if (effect !== 'deprecated' && !step) expect(findings({ ...breaks, version: since.at(-1) })).toEqual([]);
  });
});

import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { RULES } from '../../../src/app/rules/review/checks/index.ts';
import { packageFile } from '../../../src/platform/paths.ts';
import { ACCESS } from './cases/access.ts';
import { BUGS } from './cases/bugs.ts';
import { CORRECTNESS } from './cases/correctness.ts';
import { LOGIC } from './cases/logic.ts';
import { PERFORMANCE } from './cases/performance.ts';
import { RECOMMENDATIONS } from './cases/recommendations.ts';
import { SECURITY } from './cases/security.ts';
import { UPKEEP } from './cases/upkeep.ts';
import { review } from './kit.ts';

const MANUAL = readFileSync(packageFile('docs', 'review.md'), 'utf8');
const CASES = {
  ...SECURITY,
  ...ACCESS,
  ...CORRECTNESS,
  ...PERFORMANCE,
  ...UPKEEP,
  ...BUGS,
  ...LOGIC,
  ...RECOMMENDATIONS,
};

describe.each(RULES)('$id', ({ id, practice, severity }) => {
  const found = (spec: Parameters<typeof review>[0]) => {
    const { findings, rulesRun } = review(spec, { rule: id });
    expect(rulesRun).toEqual([id]);
    return findings.map(({ element, message }) => `${element}: ${message}`);
  };

  it.each(CASES[id].breaks)('finds %s', (expected, spec) => {
    expect(found(spec)).toEqual([expected].flat().map((part) => expect.stringContaining(part)));
  });

  it.each(Object.entries(CASES[id].spares))('spares %s', (_, spec) => {
    expect(found(spec)).toEqual([]);
  });

  it('has a practice, a row in the manual, and both sorts of case', () => {
    expect(MANUAL).toMatch(new RegExp(`\\| \`${id}\` +\\| ${severity} `));
    expect(existsSync(packageFile('practices', `${practice}.md`))).toBe(true);
    expect(Math.min(CASES[id].breaks.length, Object.keys(CASES[id].spares).length)).toBeGreaterThan(0);
  });
});

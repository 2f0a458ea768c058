import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.ts';
import { cli } from '../../support/product.ts';
import { flow, page, writeShop } from './kit.ts';

const openPages = {
  sql: ['SELECT qualified_name, name, kind FROM documents', "WHERE kind = 'page' AND roles IS NULL"],
  message: 'No role may open <{name}>.',
  severity: 'error',
};

function shopWith(queries: Record<string, unknown>) {
  const folder = writeShop({
    documents: [
      page('Order', []),
      page('Known', [], { Documentation: 'mxpert-ignore page-needs-role' }),
      page('Guarded', [], { AllowedModuleRoles: ['Shop.Clerk'] }),
      flow('ACT_Run', []),
    ],
    other: [page('Theirs', [])],
    otherFromMarketplace: true,
    files: { 'mxpert.config.json': JSON.stringify({ review: { queries } }) },
  });
  const env = { MXPERT_HOME: tempFolder() };
  return (...args: string[]) => cli(['review', ...args], env, folder);
}

test("a team's rule takes part in the review, its suppressions, its reports and its baseline", async () => {
  const review = shopWith({
    'page-needs-role': openPages,
    'no-notes': {
      sql: "SELECT 1, entity || '.' || name AS element FROM attributes WHERE name = 'Note'",
      message: 'A note.',
      severity: 'info',
    },
  });
  const { status, stdout } = await review('--json');
  const { findings, suppressed } = JSON.parse(stdout);
  expect([status, suppressed]).toEqual([1, 1]);
  expect(findings.filter(({ rule }) => /^(page-needs-role|no-notes)$/.test(rule))).toMatchObject([
    {
      element: 'Shop.Order',
      kind: 'page',
      severity: 'error',
      category: 'upkeep',
      message: 'No role may open <Order>.',
    },
    { element: 'Shop.Order', kind: 'entity', location: 'Note', severity: 'info' },
  ]);

  const [{ tool, results }] = JSON.parse((await review('--rule', 'page-needs-role', '--format', 'sarif')).stdout).runs;
  expect([tool.driver.rules.map(({ id }) => id), results.map(({ ruleIndex }) => ruleIndex)]).toEqual([
    ['page-needs-role'],
    [0],
  ]);
  expect((await review('--format', 'html')).stdout).not.toContain('<Order>');

  const baseline = join(tempFolder(), 'baseline.json');
  await review('--write-baseline', baseline);
  expect(readFileSync(baseline, 'utf8')).toContain('"rule":"page-needs-role"');
  expect((await review('--baseline', baseline)).status).toBe(0);
});

test.each([
  [
    { 'a-rule': { ...openPages, sql: 'SELECT name FROM document' } },
    'a-rule did not run. There is no table "document". Did you mean documents?',
  ],
  [{ 'a-rule': { ...openPages, sql: 'SELECT name FROM documents' } }, 'which is no element'],
  [{ 'a-rule': { ...openPages, message: '{nmae}' } }, 'has {nmae}, which is no column'],
  [{ 'a-rule': { ...openPages, severity: 'fatal' } }, 'review.queries.a-rule.severity'],
  [{ 'commit-in-loop': openPages }, 'the name of a built-in rule'],
  [{ Rule: openPages }, 'lower-case words with hyphens'],
])('a rule that cannot run fails the review, and says why (%#)', async (queries, cause) => {
  const { status, stderr } = await shopWith(queries)();
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
});

// The commands of the sample workflow, run as GitHub runs them, on a repository of the example app.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, describe, expect, it } from 'vitest';
import { packageFile } from '../src/platform/paths.ts';
import { commitAll } from './knowledge/support.ts';
import { tempFolder } from './support/folders.ts';
import { BIN, productEnv } from './support/product.ts';

describe.skipIf(process.platform === 'win32')('the sample workflow', () => {
  const { steps } = load(readFileSync(packageFile('examples', 'review-pull-request.yml'), 'utf8')).jobs.review;
  const step = (name: string) => steps.find((each) => each.name === name);
  const [repository, RUNNER_TEMP] = [tempFolder(), tempFolder()];
  const commits: string[] = [];

  beforeAll(() => {
    for (const state of ['shop-before', 'shop']) {
      cpSync(packageFile('examples', state), repository, { recursive: true });
      commitAll(repository, 'main');
      commits.push(execFileSync('git', ['rev-parse', 'HEAD'], { cwd: repository, encoding: 'utf8' }).trim());
    }
  });

  function run(name: string) {
    const commands = `mxpert() { "$NODE" "$BIN" "$@"; }; gh() { echo "gh $*"; cat; }; ${step(name).run}`;
    const env = { MXPERT_HOME: tempFolder(), RUNNER_TEMP, NODE: process.execPath, BIN, NUMBER: '7' };
    return spawnSync('bash', ['-e', '-c', commands], {
      cwd: repository,
      env: productEnv({ ...env, RANGE: commits.join('...') }),
      encoding: 'utf8',
    });
  }

  it('fails on errors, and still has a report that code scanning ranks and tells apart', () => {
    expect(run('Review').status).toBe(1);
    expect(step('Upload the findings').if).toContain('!cancelled()');
    const [{ tool, results }] = JSON.parse(readFileSync(join(RUNNER_TEMP, 'review.sarif'), 'utf8')).runs;
    const scoreOf = (id: string) => tool.driver.rules.find((rule) => rule.id === id).properties['security-severity'];
    expect(['unconstrained-write', 'unconstrained-personal-read', 'commit-in-loop'].map(scoreOf)).toEqual([
      '8.0',
      '5.0',
      undefined,
    ]);
    const fingerprints = results.map((result) => result.partialFingerprints.primaryLocationLineHash);
    expect(new Set(fingerprints).size).toBe(results.length);
    for (const { locations } of results) {
      expect(locations[0].physicalLocation).toEqual({ artifactLocation: { uri: 'Shop.mpr', uriBaseId: '%SRCROOT%' } });
    }
  });

  it("posts the model's diff", () => {
    const { status, stdout } = run("Post the model's diff");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^gh pr comment 7 .*\n# Model changes.*\+ Customer can now, on Shop\.Order: delete/s);
  });
});

import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// Seeded, so that a failure repeats.
fc.configureGlobal({ seed: 20261225, numRuns: 200 });

// Tests and the programs that they start see no setting, key, proxy or git configuration of this machine.
const FOR_THE_SYSTEM =
  /^(PATH|PATHEXT|COMSPEC|SYSTEM\w+|WINDIR|PROGRAM.+|(LOCAL)?APPDATA|TMPDIR|TE?MP|(DY)?LD_\w+|NIX_\w+|FONTCONFIG_\w+)$/i;
const FOR_THE_TESTS = /^(VITEST\w*|NODE_ENV|TEST_POSTGRES_\w+|MXPERT_TEST_ALL|CHROMIUM|CONFORMANCE_NODE)$/;
for (const name of Object.keys(process.env)) {
  if (!FOR_THE_SYSTEM.test(name) && !FOR_THE_TESTS.test(name)) delete process.env[name];
}

const home = mkdtempSync(join(tmpdir(), 'mxpert-user-'));
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  GIT_CONFIG_NOSYSTEM: '1',
  // The temporary folder may itself be inside a repository.
  GIT_CEILING_DIRECTORIES: realpathSync(tmpdir()),
});

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageFile } from '../../src/platform/paths.ts';
import { tempFolder } from '../support/folders.ts';

it("the guide's command writes .env itself, as plain text, and never over an existing one", () => {
  // No redirection, which is UTF-16 in PowerShell 5.1, and no `$` or backtick, which a shell would fill in.
  const [, script] = readFileSync(packageFile('docs', 'team.md'), 'utf8').match(/^node -e "([^"$`]+)"$/m);
  const cwd = tempFolder({});
  const run = (): number => spawnSync(process.execPath, ['-e', script], { cwd }).status;
  const read = (): string => readFileSync(join(cwd, '.env'), 'latin1');
  expect(run()).toBe(0);
  const written = read();
  expect(written).toMatch(/^POSTGRES_PASSWORD=[\w-]{36}\s+MXPERT_TOKEN=[\w-]{36}\s+MXPERT_READ_TOKEN=[\w-]{36}\s+$/);
  expect([run(), read()]).toEqual([1, written]);
});

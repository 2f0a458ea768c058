#!/usr/bin/env node
// The package's command. npm can install a clone without running its build, and would then make no command and say nothing.
const { existsSync } = require('node:fs');
const { dirname, join } = require('node:path');

const folder = dirname(__dirname);
const built = join(folder, 'dist', 'mxpert.cjs');
if (existsSync(built)) require(built);
else {
  const fix = existsSync(join(folder, 'scripts'))
    ? `Run \`npm run prepare\` in ${folder}.`
    : 'In a clone, run `npm run prepare` and `npm pack`, and install that tarball.';
  console.error(`mxpert was installed but not built, since npm did not run its scripts. ${fix}`);
  process.exitCode = 2;
}

#!/usr/bin/env node
// The package's binary. Compiling the bundle is most of a start, so it runs from V8's code cache when the build has
// made one for this Node. Node 20 has no such cache of its own.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const filename = join(__dirname, 'main.js');
const cache = join(__dirname, `main-${process.version}-${process.platform}-${process.arch}.cache`);
const script = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
// Only the build asks for this, after a handshake has run the code that a start needs.
if (process.env.MXPERT_BUILD_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, pathToFileURL(filename).href, filename, __dirname);

#!/usr/bin/env node
// Runs the bundle. Compiling it is most of a start, so it runs from V8's code cache, which Node 20 does not keep by itself.
// A cache fits one version of Node: the first server that finds none leaves one, once it has run the code that a start needs.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const STARTED_MS = 2000;

const filename = join(__dirname, 'main.js');
const cache = join(__dirname, `main-${process.version}-${process.platform}-${process.arch}.cache`);
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });

function leaveCache() {
  if (existsSync(cache)) return;
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only install starts without.
  }
}

if (!cachedData && process.argv[2] === 'serve') {
  // A client may end its server with no notice.
  setTimeout(leaveCache, STARTED_MS).unref();
  process.on('exit', leaveCache);
}
script.runInThisContext()(require, pathToFileURL(filename).href, filename, __dirname);

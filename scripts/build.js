import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import loadWabt from 'wabt';
import { buildSite } from './build-site.js';
import { bundleOptions } from './bundle.js';
import { writeNotices } from './notices.js';

await rm('dist', { recursive: true, force: true });
const workers = await build({
  ...bundleOptions,
  metafile: true,
  entryPoints: {
    'embed-worker': 'src/embedding/worker.ts',
    'sql-process': 'src/app/catalog/sql/process.ts',
  },
  outdir: 'dist',
  splitting: true,
  minify: true,
});

for (const file of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm']) {
  await copyFile(`node_modules/onnxruntime-web/dist/${file}`, `dist/${file}`);
}
await copyFile('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/web-tree-sitter.wasm');
for (const grammar of 'typescript tsx javascript java python c-sharp go css rust ruby php'.split(' ')) {
  const file = `tree-sitter-${grammar}.wasm`;
  await copyFile(`node_modules/@vscode/tree-sitter-wasm/wasm/${file}`, `dist/${file}`);
}
const kernel = (await loadWabt()).parseWat(
  'dot-product.wat',
  await readFile('src/search/vectors/dot-product.wat', 'utf8'),
);
await writeFile('dist/dot-product.wasm', kernel.toBinary({}).buffer);

const inSite = await buildSite();
await writeCatalog();

// Every start reads the main bundle, so the large libraries that few calls need are files of their own.
const LARGE_LIBRARIES = ['undici', 'turndown', 're2js', 'pg', '@dagrejs/dagre', '@decimalturn/toml-patch'];
const fileOf = (library) => `libraries/${basename(library)}.cjs`;
const libraries = await Promise.all(
  LARGE_LIBRARIES.map((library) =>
    build({
      ...bundleOptions,
      metafile: true,
      stdin: { contents: `module.exports = require('${library}');`, resolveDir: '.' },
      outfile: `dist/${fileOf(library)}`,
      format: 'cjs',
      minify: true,
      banner: {},
    }),
  ),
);
const librariesOutside = {
  name: 'libraries-outside',
  setup(bundler) {
    const filter = new RegExp(`^(${LARGE_LIBRARIES.join('|')})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path: `./${fileOf(path)}`, external: true }));
  },
};

// One function, for the launcher to call.
const main = await build({
  ...bundleOptions,
  metafile: true,
  entryPoints: ['src/main.ts'],
  outfile: 'dist/main.js',
  format: 'cjs',
  minify: true,
  banner: { js: '(function(require,moduleUrl,__filename,__dirname){' },
  footer: { js: '})' },
  define: { 'import.meta.url': 'moduleUrl' },
  // Its ES module declares a `require` of its own, which would shadow the one that replaces import().
  alias: { ...bundleOptions.alias, 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
  supported: { 'dynamic-import': false },
  plugins: [librariesOutside],
});

const bundled = [...libraries, workers, main].flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeNotices([...bundled, ...inSite, 'node_modules/@vscode/tree-sitter-wasm']);

// One character beyond ASCII doubles the source in memory and triples the time to read it. esbuild leaves them in
// regular expressions and tagged templates.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
await writeFile('dist/main.js', (await readFile('dist/main.js', 'utf8')).replace(/[\u0080-\uffff]/g, escaped));

// Last, since this file's age tells whether the build is whole and current.
await writeFile('dist/mxpert.cjs', await readFile('scripts/launcher.cjs'), { mode: 0o755 });
await makeCodeCache();

async function writeCatalog() {
  const outfile = 'dist/catalog.js';
  await build({ ...bundleOptions, entryPoints: ['src/fronts/mcp/catalog.ts'], outfile });
  const { makeCatalog } = await import(`../${outfile}`);
  await writeFile('dist/mcp-catalog.json', JSON.stringify(makeCatalog()));
  await rm(outfile);
}

/** The launcher leaves its cache when a server has run. */
async function makeCodeCache() {
  const home = await mkdtemp(join(tmpdir(), 'mxpert-build-'));
  const env = { MXPERT_HOME: home, MXPERT_OFFLINE: '1', HARVEST_AUTO_RUN: 'false' };
  const server = spawn(process.execPath, ['dist/mxpert.cjs', 'serve'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'build', version: '1' } };
  for (const message of [
    { id: 1, method: 'initialize', params },
    { id: 2, method: 'tools/list' },
  ]) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
  server.stdout.on('data', (reply) => reply.includes('inputSchema') && server.stdin.end());
  const [status] = await once(server, 'exit');
  await rm(home, { recursive: true, force: true });
  if (status !== 0) throw new Error('The built server does not start.');
}

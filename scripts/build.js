import { copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import loadWabt from 'wabt';
import { bundleOptions } from './bundle.js';

await rm('dist', { recursive: true, force: true });
const product = { ...bundleOptions, outdir: 'dist', splitting: true, minify: true };
await build({ ...product, entryPoints: { 'embed-worker': 'src/embedding/worker.ts' } });

for (const file of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm']) {
  await copyFile(`node_modules/onnxruntime-web/dist/${file}`, `dist/${file}`);
}
await copyFile('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/web-tree-sitter.wasm');
for (const grammar of 'typescript tsx javascript java python c-sharp go css rust ruby php'.split(' ')) {
  const file = `tree-sitter-${grammar}.wasm`;
  await copyFile(`node_modules/@vscode/tree-sitter-wasm/wasm/${file}`, `dist/${file}`);
}
const kernel = (await loadWabt()).parseWat('dot-product.wat', await readFile('src/search/dot-product.wat', 'utf8'));
await writeFile('dist/dot-product.wasm', kernel.toBinary({}).buffer);

// Last, since this file's age tells whether the build is whole and current.
await build({ ...product, entryPoints: { mxpert: 'src/main.ts' } });

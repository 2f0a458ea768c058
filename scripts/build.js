import { rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { bundleOptions } from './bundle.js';

await rm('dist', { recursive: true, force: true });
await build({
  ...bundleOptions,
  entryPoints: { mxpert: 'src/main.ts' },
  outdir: 'dist',
  splitting: true,
  minify: true,
});

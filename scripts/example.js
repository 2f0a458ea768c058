// `npm run example` writes the models in examples/.
import { build } from 'esbuild';
import { bundleOptions } from './bundle.js';

await build({ ...bundleOptions, entryPoints: ['scripts/example/app.ts'], outfile: '.cache/example.js' });
const { writeExample } = await import('../.cache/example.js');
console.log(writeExample('examples/shop', false));
console.log(writeExample('examples/shop-before', true));

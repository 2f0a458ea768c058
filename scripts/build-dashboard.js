import { readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const PAGE = 'src/fronts/dashboard/page';

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [`${PAGE}/${entry}`],
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    write: false,
    logLevel: 'warning',
  });
  return outputFiles[0].text.trim();
}

/** Writes the dashboard as one file, with its script and styles inside. */
export async function buildDashboard() {
  const [template, styles, script] = await Promise.all([
    readFile(`${PAGE}/index.html`, 'utf8'),
    bundle('styles/index.css'),
    bundle('main.ts'),
  ]);
  // esbuild escapes the end tag, but after "<!--" a start tag also keeps a browser from ending the script.
  if (/<script[\s/>]/i.test(script)) throw new Error('The dashboard script holds a script tag, and cannot be inlined.');
  // Functions, because "$" in a replacement text has a meaning.
  const page = template
    .replace('<!-- styles -->', () => `<style>${styles}</style>`)
    .replace('<!-- script -->', () => `<script type="module">${script}</script>`);
  await writeFile('dist/dashboard.html', page);
}

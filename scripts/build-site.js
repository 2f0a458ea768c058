import { hash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const SOURCE = 'src/fronts/site/browser';
const PAGES = ['dashboard', 'explorer', 'handbook'];

/** Writes each page of the site as one file, with its script and styles inside. Returns the files that went into them. */
export async function buildSite() {
  const template = await readFile(`${SOURCE}/index.html`, 'utf8');
  const { outputFiles, metafile } = await build({
    entryPoints: [`${SOURCE}/styles/index.css`, ...PAGES.map((page) => `${SOURCE}/${page}.tsx`)],
    entryNames: '[name]',
    outdir: 'dist/site',
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    write: false,
    metafile: true,
    logLevel: 'warning',
  });
  const textOf = (name) => outputFiles.find(({ path }) => path.endsWith(name)).text.trim();
  const styles = textOf('index.css');
  await mkdir('dist/site', { recursive: true });
  for (const page of PAGES) {
    const script = textOf(`${page}.js`);
    // esbuild escapes the end tag, but after "<!--" a start tag also keeps a browser from ending the script.
    if (/<script[\s/>]/i.test(script))
      throw new Error(`The ${page}'s script holds a script tag, and cannot be inlined.`);
    const policy = `<meta http-equiv="content-security-policy" content="${policyOf(page, script, styles)}">`;
    // Functions, because "$" in a replacement text has a meaning.
    const html = template
      .replace('<!-- head -->', () => `${policy}<style>${styles}</style>`)
      .replace('<!-- script -->', () => `<script type="module">${script}</script>`);
    await writeFile(`dist/site/${page}.html`, html);
  }
  return Object.keys(metafile.inputs);
}

/** In the page itself, since the handbook has no server to send it. */
function policyOf(page, script, styles) {
  const hashOf = (text) => `'sha256-${hash('sha256', text, 'base64')}'`;
  const isServed = page !== 'handbook';
  return [
    "default-src 'none'",
    // The handbook's data are scripts, on disk or wherever a team has put them.
    `script-src ${hashOf(script)}${isServed ? '' : " 'self' file:"}`,
    `style-src ${hashOf(styles)}`,
    // The tab's icon.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    // The browser refuses to turn any text into markup, but through the policy that explorer/canvas.tsx makes.
    ...(isServed ? ["connect-src 'self'", "require-trusted-types-for 'script'", 'trusted-types picture'] : []),
  ].join('; ');
}

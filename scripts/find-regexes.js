import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { Language, Parser } from 'web-tree-sitter';
import { bundleOptions } from './bundle.js';

const CONSTRUCTOR = 'new RegExp(';

/** The literals of these files, and the expressions that they put together as they load. */
export async function findRegexes(files) {
  const composing = files.filter((file) => readFileSync(file, 'utf8').includes(CONSTRUCTOR));
  return [...(await literalsIn(files)), ...(await composedIn(composing))];
}

async function literalsIn(files) {
  await Parser.init();
  const parser = new Parser();
  const load = (name) => Language.load(`node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
  const [typescript, tsx] = [await load('typescript'), await load('tsx')];
  return files.flatMap((file) => {
    parser.setLanguage(file.endsWith('.tsx') ? tsx : typescript);
    const literals = parser.parse(readFileSync(file, 'utf8')).rootNode.descendantsOfType('regex');
    // `/…/.source` is a part, and is checked within the whole.
    const wholes = literals.filter((node) => node.parent.text !== `${node.text}.source`);
    return wholes.map((node) => ({
      file,
      line: node.startPosition.row + 1,
      source: node.childForFieldName('pattern').text,
      flags: node.childForFieldName('flags')?.text ?? '',
    }));
  });
}

/** Loads the files with each call of the constructor recorded. */
async function composedIn(files) {
  const found = [];
  globalThis.recordRegex = (file, line, ...args) => {
    const regex = new RegExp(...args);
    found.push({ file, line, source: regex.source, flags: regex.flags });
    return regex;
  };
  const wanted = new Set(files.map((file) => resolve(file)));
  const record = ({ path }) => {
    if (!wanted.has(path)) return undefined;
    const file = JSON.stringify(relative('.', path));
    const lines = readFileSync(path, 'utf8').split('\n');
    const recording = lines.map((text, index) => text.replaceAll(CONSTRUCTOR, `recordRegex(${file}, ${index + 1}, `));
    return { contents: recording.join('\n'), loader: 'ts' };
  };
  // One folder below the root, as dist is, so that the modules find the package's own files.
  const outfile = resolve('.cache', `regexes-${process.pid}.js`);
  mkdirSync('.cache', { recursive: true });
  await build({
    ...bundleOptions,
    stdin: { contents: [...wanted].map((path) => `import ${JSON.stringify(path)};`).join('\n'), resolveDir: '.' },
    outfile,
    plugins: [{ name: 'record', setup: (plugin) => plugin.onLoad({ filter: /\.ts$/ }, record) }],
  });
  try {
    await import(pathToFileURL(outfile));
  } finally {
    rmSync(outfile);
  }
  return found;
}

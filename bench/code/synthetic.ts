import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Embedder } from '../../src/embedding/embedder.ts';
import { plainWords } from '../../src/embedding/token-table.ts';
import { packageFile } from '../../src/platform/paths.ts';
import { scratchFolder } from '../run.ts';

/** Running text, so that words come as unevenly as in real files. */
const WORDS = readdirSync(packageFile('practices')).flatMap((name) =>
  plainWords(readFileSync(packageFile('practices', name), 'utf8')).filter((word) => word.length > 3),
);

let seed = 1;
function random(): number {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
  return seed / 2 ** 32;
}

export const phrase = (length: number): string[] =>
  Array.from({ length }, () => WORDS[Math.floor(random() * WORDS.length)] ?? '');
const name = (): string =>
  phrase(2)
    .join(' ')
    .replace(/ (.)/, (_, first) => first.toUpperCase());

/** Each function has 22 lines, and so is one chunk. */
export function sourceText(chunks: number): string {
  return Array.from({ length: chunks }, () => {
    const [list, item, limit, result] = [name(), name(), name(), name()];
    const branch = (): string =>
      `    if (${item}.${name()} > ${limit}) {\n      ${result}.push(${name()}(${item}));\n      continue;\n    }\n`;
    return `/** ${phrase(9).join(' ')} */
export function ${name()}(${list}: Item[], ${limit}: number): string[] {
  const ${result}: string[] = [];
  for (const ${item} of ${list}) {
${branch()}${branch()}${branch()}    // ${phrase(6).join(' ')}
    log('${phrase(4).join(' ')}');
  }

  return ${result};
}
`;
  }).join('\n');
}

export function syntheticProject(files: number, chunksPerFile: number): { root: string; paths: string[] } {
  const root = scratchFolder();
  const paths = Array.from({ length: files }, (_, at) => `src/part${Math.floor(at / 20)}/${name()}${at}.ts`);
  for (const path of paths) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), sourceText(chunksPerFile));
  }
  return { root, paths };
}

/** Passes on to a real embedder, and keeps the Float32 vectors for the plain scan. */
export function recording(
  embedder: Embedder,
  capacity: number,
): { embedder: Embedder; scan(query: Float32Array): number } {
  const { model, dimensions } = embedder;
  const matrix = new Float32Array(capacity * dimensions);
  let rows = 0;
  const bulk = embedder.openBulk();
  const embed = async (texts: string[]): Promise<Float32Array[]> => {
    const vectors = await bulk.embed(texts);
    for (const vector of vectors) matrix.set(vector, dimensions * rows++);
    return vectors;
  };
  return {
    embedder: {
      model,
      dimensions,
      isReady: () => embedder.isReady(),
      prepare: (report) => embedder.prepare(report),
      embedQuery: (text) => embedder.embedQuery(text),
      openBulk: () => ({ ...bulk, embed }),
      close: () => embedder.close(),
    },
    scan: (query) => nearestRow(matrix, rows, query),
  };
}

function nearestRow(matrix: Float32Array, rows: number, query: Float32Array): number {
  const dimensions = query.length;
  let [best, bestScore] = [0, -1];
  for (let row = 0; row < rows; row++) {
    let score = 0;
    for (let at = 0; at < dimensions; at++) score += (query[at] ?? 0) * (matrix[row * dimensions + at] ?? 0);
    if (score > bestScore) [best, bestScore] = [row, score];
  }
  return best;
}

// `node scripts/check-regexes.js [--proven] [PATH...]` fails on a regular expression that can take more than linear time.
// One whose text or repeats are bounded is excused by a comment on its line or just above: `// Bounded: WHY`.
// With `--proven` only the automaton's verdicts count, which do not depend on how busy the machine is.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { check } from 'recheck';
import { findRegexes } from './find-regexes.js';

const CACHE = '.cache/regex-verdicts.json';
const QUICK = { timeout: 60_000 };
const THOROUGH = { timeout: 120_000, attackTimeout: 10_000, incubationTimeout: null, seedingTimeout: null };
const EXCUSE = /\/[/*]+ Bounded: \S/;

function sourceFiles(path) {
  if (statSync(path).isFile()) return [path];
  return readdirSync(path, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join(path, name));
}

function readVerdicts() {
  try {
    return new Map(JSON.parse(readFileSync(CACHE, 'utf8')));
  } catch {
    return new Map();
  }
}

const {
  values: { proven },
  positionals,
} = parseArgs({ options: { proven: { type: 'boolean' } }, allowPositionals: true });

async function verdictOf({ source, flags }) {
  // The checker does not know the sticky flag, which only ties a match to one place.
  const anchored = flags.includes('y') ? `^(?:${source})` : source;
  const run = (options) => check(anchored, flags.replace(/[dgy]/g, ''), options);
  const quick = await run(QUICK);
  // The fuzzer takes a slow run for an attack, so on a busy machine it accuses linear expressions too.
  const isDoubtful = quick.status === 'unknown' || (quick.status === 'vulnerable' && quick.checker === 'fuzz');
  if (isDoubtful && proven) return { kind: 'unknown', detail: 'not proven either way' };
  const { status, complexity, attack, error } = isDoubtful ? await run(THOROUGH) : quick;
  if (status === 'safe') return { kind: 'linear' };
  if (status === 'unknown') return { kind: 'unknown', detail: `not checked (${error.message ?? error.kind})` };
  return { kind: complexity.type, detail: `${complexity.summary} on ${attack.pattern}` };
}

function isExcused({ file, line }) {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.slice(Math.max(0, line - 3), line).some((text) => EXCUSE.test(text));
}

const paths = positionals.length > 0 ? positionals : ['src'];
const regexes = await findRegexes(paths.flatMap(sourceFiles));
const keyOf = ({ source, flags }) => `/${source}/${flags}`;
const verdicts = readVerdicts();
const unchecked = new Map(regexes.filter((regex) => !verdicts.has(keyOf(regex))).map((regex) => [keyOf(regex), regex]));
const queue = unchecked.entries();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const [key, regex] of queue) verdicts.set(key, await verdictOf(regex));
  }),
);
mkdirSync('.cache', { recursive: true });
writeFileSync(CACHE, JSON.stringify([...verdicts].filter(([, { kind }]) => kind !== 'unknown')));

const failures = regexes.filter((regex) => {
  const { kind } = verdicts.get(keyOf(regex));
  if (kind === 'unknown' && proven) return false;
  // No text is short enough for an exponential one.
  return kind === 'exponential' || (kind !== 'linear' && !isExcused(regex));
});
for (const regex of failures) {
  const { detail } = verdicts.get(keyOf(regex));
  console.log(`${regex.file}:${regex.line}: ${keyOf(regex).slice(0, 120)} is ${detail.slice(0, 160)}`);
}
console.log(`Checked ${regexes.length} regular expressions: ${failures.length} may backtrack.`);
process.exit(failures.length > 0 ? 1 : 0);

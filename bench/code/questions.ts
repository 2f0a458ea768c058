import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hit } from '../../src/code/retrieval/searcher.ts';
import { packageFile } from '../../src/platform/paths.ts';
import { realApp } from '../../test/app/support.ts';
import { sharedData } from '../../test/support/shared-data.ts';

export type Found = Pick<Hit, 'path' | 'startLine' | 'endLine' | 'element'>;

/** One folder and what is asked of it. */
export interface QuestionSet {
  name: string;
  root: string;
  questions: { query: string; grade(results: Found[]): number }[];
}

type Target = string | { path: string; start_line?: number; end_line?: number };

const readJson = (...path: string[]) => JSON.parse(readFileSync(sharedData('code-search', ...path), 'utf8'));

export function repositorySets(clones: string): QuestionSet[] {
  return readJson('repos.json').map(({ name, benchmark_root = '' }: { name: string; benchmark_root?: string }) => ({
    name,
    root: join(clones, name, benchmark_root),
    questions: readJson('annotations', `${name}.json`).map(
      ({ query, relevant, secondary = [] }: { query: string; relevant: Target[]; secondary?: Target[] }) => ({
        query,
        grade: (results: Found[]) => ndcg(results.slice(0, 10), [...relevant, ...secondary]),
      }),
    ),
  }));
}

/** Each target takes the rank of its first matching chunk, and a rank counts once. */
function ndcg(results: Found[], targets: Target[]): number {
  const gain = (ranks: number[]): number => ranks.reduce((sum, rank) => sum + 1 / Math.log2(rank + 2), 0);
  const ranks = new Set(targets.map((target) => results.findIndex((result) => matches(result, target))));
  return gain([...ranks].filter((rank) => rank >= 0)) / gain([...targets.keys()].slice(0, 10));
}

function matches(result: Found, target: Target): boolean {
  const { path, start_line = 0, end_line = Infinity } = typeof target === 'string' ? { path: target } : target;
  const isFile = path === result.path || path.endsWith(`/${result.path}`) || result.path.endsWith(`/${path}`);
  return isFile && result.startLine <= end_line && result.endLine >= start_line;
}

/** Graded by hit@5. */
export function appSets(file: string): QuestionSet[] {
  const all: { app: string; question: string; answers: string[] }[] = readFileSync(
    packageFile('bench', 'code', file),
    'utf8',
  )
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return [...new Set(all.map(({ app }) => app))].map((name) => ({
    name,
    root: realApp(name),
    questions: all
      .filter(({ app }) => app === name)
      .map(({ question, answers }) => ({
        query: question,
        grade: (results: Found[]) => Number(results.slice(0, 5).some(({ element = '' }) => answers.includes(element))),
      })),
  }));
}

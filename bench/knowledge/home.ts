import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { KnowledgeIndex } from '../../src/knowledge/index/indexer.ts';
import type { Article, Passage } from '../../src/knowledge/index/passages.ts';
import { INDEX_FILE } from '../../src/knowledge/knowledge-base.ts';
import { packageFile } from '../../src/platform/paths.ts';
import { readSettings, type Settings } from '../../src/platform/settings.ts';
import { PassageIndex } from '../../src/search/passage-index.ts';
import { cliJson, type Env, MODELS } from '../../test/support/product.ts';
import { unpacked } from '../../test/support/shared-data.ts';

export const docsFolder = (): string => join(unpacked('docs', 'mendix-docs.tar.xz'), 'mendix-docs');

/** A home folder of the benchmarks' own. They stay between runs, since embedding takes minutes. */
export function benchEnv(name: string): Env {
  return { MXPERT_HOME: packageFile('.cache', 'homes', name), MXPERT_MODELS: MODELS, MXPERT_OFFLINE: '0' };
}

export const settingsOf = (env: Env): Settings => readSettings({ ...process.env, ...env });

/** The whole documentation, harvested and embedded by the built CLI. */
export async function harvestedEnv(): Promise<Env> {
  const env = benchEnv('docs');
  const { vectors } = await cliJson(['harvest', '--from', docsFolder()], env);
  if (vectors.error) throw new Error(vectors.error);
  return env;
}

export function openIndex({ MXPERT_HOME }: Env): KnowledgeIndex {
  return new PassageIndex(join(MXPERT_HOME, 'cache', INDEX_FILE));
}

export function allPassages(env: Env): (Passage & { article: Article })[] {
  const index = openIndex(env);
  const passages = index.read(({ byKey }) =>
    [...byKey.values()].flatMap((document) =>
      Array.from({ length: document.count }, (_, ordinal) => ({
        ...index.passage(document, ordinal),
        article: document.meta,
      })),
    ),
  );
  index.close();
  return passages;
}

export function emptied(name: string): Env {
  const env = benchEnv(name);
  rmSync(env.MXPERT_HOME, { recursive: true, force: true });
  return env;
}

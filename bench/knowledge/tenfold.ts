import { join } from 'node:path';
import { MODEL } from '../../src/embedding/model-files.ts';
import { openKnowledge } from '../../src/knowledge/open.ts';
import { SqliteStore } from '../../src/knowledge/store/sqlite-store.ts';
import type { KnowledgeStore } from '../../src/knowledge/store/store.ts';
import { vectorFileOf } from '../../src/search/vectors/embedding-index.ts';
import { VectorStore } from '../../src/search/vectors/vector-store.ts';
import type { Env } from '../../test/support/product.ts';
import { time } from '../measure.ts';
import { openIndex, settingsOf } from './home.ts';

export const storeOf = ({ MXPERT_HOME }: Env): KnowledgeStore => new SqliteStore(join(MXPERT_HOME, 'knowledge.db'));

/** Ten copies of every page, each under an address and a title of its own, so that no text or page is shared. */
export async function copyTenfold(from: KnowledgeStore, to: KnowledgeStore): Promise<void> {
  const pages = await from.pages((await from.pageHeads()).map(({ url }) => url));
  for (let copy = 0; copy < 10; copy++) {
    const moved = (url: string): string => url.replace(/\/$/, `-copy${copy}/`);
    await to.savePages(
      pages.map((page) => ({
        ...page,
        url: moved(page.url),
        title: `${page.title} ${copy}`,
        links: page.links.map(([url, ...rest]) => [moved(url), ...rest]),
      })),
    );
  }
}

function randomUnitVector(): Float32Array {
  const vector = new Float32Array(MODEL.dimensions).map(() => Math.random() - 0.5);
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** Indexes a home folder's store and gives every passage a random vector. Returns the time that indexing took. */
export async function indexWithRandomVectors(env: Env): Promise<number> {
  const knowledge = await openKnowledge(settingsOf(env), { serving: false });
  const elapsed = await time(() => knowledge.reindex().done);
  const model = (await knowledge.status()).vectors.model ?? '';
  await knowledge.close();
  const hashes = openIndex(env).read(({ textHashes, size }) => [...new Set(textHashes.subarray(0, size))]);
  const vectors = new VectorStore(join(env.MXPERT_HOME, 'cache', vectorFileOf(model)), MODEL.dimensions);
  for (let start = 0; start < hashes.length; start += 2048) {
    const block = hashes.slice(start, start + 2048);
    vectors.add(new Map(block.map((hash) => [hash, randomUnitVector()])));
  }
  vectors.close();
  return elapsed;
}

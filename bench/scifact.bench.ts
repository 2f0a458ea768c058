// The engine on a public retrieval set with published scores, without any signal of the documentation's.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { LocalEmbedder } from '../src/embedding/local-embedder.ts';
import { FUSION_DAMPING } from '../src/knowledge/retrieval/ranking/ranker.ts';
import { KEYWORD_TUNING } from '../src/knowledge/retrieval/searcher.ts';
import { Bm25 } from '../src/search/bm25.ts';
import { fuse, highest } from '../src/search/fusion.ts';
import { PassageIndex } from '../src/search/passage-index.ts';
import { parseQuery } from '../src/search/query.ts';
import { VectorStore } from '../src/search/vectors/vector-store.ts';
import { sharedData } from '../test/support/shared-data.ts';
import { benchEnv, settingsOf } from './knowledge/home.ts';
import { readJsonLines } from './knowledge/questions.ts';
import { mean, printHeading, printTable, verdict } from './measure.ts';

const PUBLISHED_MINILM = 0.645;
const DEPTH = 50;

const abstracts = readJsonLines<{ _id: string; title: string; text: string }>(
  gunzipSync(readFileSync(sharedData('scifact', 'corpus.jsonl.gz'))).toString(),
);
const queries = readJsonLines<{ _id: string; text: string }>(
  readFileSync(sharedData('scifact', 'queries.jsonl'), 'utf8'),
);
const labels = readFileSync(sharedData('scifact', 'qrels', 'test.tsv'), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split('\t'));

const settings = settingsOf(benchEnv('scifact'));
const embedder = new LocalEmbedder(settings, { inBackground: false });
await embedder.prepare(() => {});
const texts = abstracts.map(({ title, text }) => `${title} ${text}`);
const index = new PassageIndex(':memory:');
index.write(
  abstracts.map(({ _id, title, text }, at) => ({
    key: _id,
    fingerprint: '',
    meta: {},
    passages: [{ passage: {}, fields: { title, body: text }, embedded: texts[at] }],
  })),
);
const corpus = index.read((current) => current);

const vectors = new VectorStore(join(settings.home, 'vectors.db'), embedder.dimensions);
vectors.refresh();
const missing = [...texts.keys()].filter((at) => !vectors.has(corpus.textHashes[at]));
const bulk = embedder.openBulk();
await Promise.all(
  Array.from({ length: bulk.concurrency }, async () => {
    for (let batch = missing.splice(0, 32); batch.length > 0; batch = missing.splice(0, 32)) {
      const made = await bulk.embed(batch.map((at) => texts[at]));
      vectors.add(new Map(batch.map((at, place) => [corpus.textHashes[at], made[place]])));
    }
  }),
);
bulk.close();
vectors.refresh();

function ndcg(query: string, ranking: number[]): number {
  const relevant = labels.filter(([id]) => id === query).map(([, document]) => document);
  const gain = (hits: boolean[]): number =>
    hits.slice(0, 10).reduce((sum, hit, at) => sum + Number(hit) / Math.log2(at + 2), 0);
  return gain(ranking.map((at) => relevant.includes(abstracts[at]._id))) / gain(relevant.map(() => true));
}

const bm25 = new Bm25(KEYWORD_TUNING);
const scores: number[][] = [];
for (const { _id, text } of queries) {
  const byKeywords = highest(bm25.score(corpus, parseQuery(text, corpus).terms).passages, DEPTH);
  const byVectors = highest(
    vectors.vectorsOf(corpus).score(await embedder.embedQuery(text), new Float32Array(corpus.size)),
    DEPTH,
  );
  const fused = fuse(
    [
      { items: byKeywords, weight: settings.keywordWeight },
      { items: byVectors, weight: settings.vectorWeight },
    ],
    FUSION_DAMPING,
  );
  scores.push([byKeywords, byVectors, fused.map(({ item }) => item)].map((ranking) => ndcg(_id, ranking)));
}
embedder.close();

const [keyword, vector, hybrid] = [0, 1, 2].map((column) => mean(scores.map((row) => row[column])));
printHeading('SciFact');
printTable(
  'nDCG@10',
  ['', 'mxpert', 'target', ''],
  [
    ['keyword', keyword.toFixed(3), '', ''],
    [
      'vector',
      vector.toFixed(3),
      `within 0.015 of ${PUBLISHED_MINILM}`,
      verdict(Math.abs(vector - PUBLISHED_MINILM) <= 0.015),
    ],
    ['hybrid', hybrid.toFixed(3), 'above both', verdict(hybrid > Math.max(keyword, vector))],
  ],
);

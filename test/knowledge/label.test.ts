import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findModel } from '../../src/embedding/model-files.ts';
import { ModelProcess } from '../../src/embedding/model-process.ts';
import { RERANKER, Reranker } from '../../src/embedding/reranker/reranker.ts';
import { toSubmission } from '../../src/knowledge/sources/entries/submission.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { tempFolder } from '../support/folders.ts';
import { listen } from '../support/loopback.ts';
import { hasReranker } from '../support/model.ts';
import { MODELS } from '../support/product.ts';
import { newKnowledge } from './support.ts';

const LOGO = { title: 'Initech portal logo', content: 'The Initech portal logo is stored in the theme folder.' };
const ON_CALL = {
  title: 'Support rota',
  content: 'Milton is on call for the Initech portal, at night and at weekends.',
};
const QUESTION = 'Who is on call for the Initech portal?';

describe.each([
  ['with no model', {}, true],
  ['with the reranker', { MXPERT_MODELS: MODELS }, hasReranker],
])('a note, %s,', (_, variables, canRun) => {
  const { base, ask, harvest } = newKnowledge(variables, { withReranker: true });
  const find = (text, options = {}) => ask(text, { origin: undefined, ...options });
  const gaps = async () => (await base.analytics(7)).gaps.map(({ question }) => question);

  it.skipIf(!canRun)('closes a gap only if it answers, and not by sharing a name', async () => {
    await find(QUESTION);
    await base.learn([toSubmission(LOGO)]);
    expect(await find(QUESTION)).toMatchObject({ beastModeNeeded: true });
    expect(await gaps()).toEqual([QUESTION]);
    for (const asked of ['where is the Initech portal logo stored?', 'Initech logo'])
      expect(await find(asked)).toMatchObject({ beastModeNeeded: false });

    const [{ id }] = await base.learn([toSubmission(ON_CALL)]);
    expect(await find(QUESTION, { limit: 1 })).toMatchObject({ beastModeNeeded: false, results: [{ id }] });
    expect(await gaps()).toEqual([]);
  });

  it.skipIf(!canRun)('is judged the same when it is harvested', async () => {
    await harvest(tempFolder({ 'a.md': '# Globodyne intranet font\n\nThe Globodyne intranet uses the Noto font.' }));
    expect(await find('Which font does the Globodyne intranet use?')).toMatchObject({ beastModeNeeded: false });
    expect(await find('Who pays the hosting of the Globodyne intranet?')).toMatchObject({ beastModeNeeded: true });
  });
});

describe.skipIf(!hasReranker)('the reranker', () => {
  const paths = findModel(MODELS, RERANKER);
  const rerankerWith = (variables) => new Reranker(readSettings({ MXPERT_HOME: tempFolder(), ...variables }));

  // The example and its logits are from the model's card.
  it.each(['native', 'wasm'])('gives the logits of the original weights, in the %s runtime', async (runtime) => {
    const model = new ModelProcess({ paths, runtime, threads: 1 }, { lowPriority: false });
    const logits = await model.run({
      question: 'How many people live in Berlin?',
      texts: [
        'Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.',
        'Berlin is well known for its museums.',
      ],
    });
    model.close();
    expect(logits.map(([logit]) => logit)).toEqual([expect.closeTo(8.607, 0), expect.closeTo(-4.32, 0)]);
  });

  it('lets questions go without it when too many wait', async () => {
    const reranker = rerankerWith({ MXPERT_MODELS: MODELS });
    const all = await Promise.all(Array.from({ length: 20 }, (_, at) => reranker.logits(`zorb ${at}`, ['A zorb.'])));
    expect([all[0], all.at(-1)]).toEqual([[expect.any(Number)], undefined]);
    expect(await reranker.logits('zorb', ['A zorb. '.repeat(5000)])).toEqual([expect.any(Number)]);
    reranker.close();
  });

  it('says why it could not be downloaded, does not try again at once, and keeps no wrong file', async () => {
    const requests = [];
    const hub = await listen(({ url }, response) => {
      requests.push(url);
      response.end(url.endsWith('.json') ? readFileSync(paths.tokenizer) : 'no weights');
    });
    const reranker = rerankerWith({ HF_ENDPOINT: hub.url });
    await reranker.prepare(() => {});
    await reranker.prepare(() => {});
    expect(requests).toHaveLength(2);
    expect(reranker.status()).toMatchObject({
      ready: false,
      error: expect.stringMatching(/checksum.*model\.safetensors/),
    });
    expect(await reranker.logits('zorb', ['A zorb.'])).toBeUndefined();
  });
});

import { describe, expect, it } from 'vitest';
import { toSubmission } from '../../src/knowledge/sources/entries/submission.ts';
import { tempFolder } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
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
  ['with the model', { MXPERT_MODELS: MODELS }, hasModel],
])('a note, %s,', (_, variables, canRun) => {
  const { base, ask, harvest } = newKnowledge(variables);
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

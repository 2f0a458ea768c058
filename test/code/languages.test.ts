// Human languages: in files, in models and in learned entries.
import { beforeAll, describe, expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { ASK_IN_ENGLISH } from '../../src/knowledge/answer/foreign-question.ts';
import { modelElements } from '../../src/operations/code/model-elements.ts';
import { realApp } from '../app/support.ts';
import { newKnowledge, versionedDocs } from '../knowledge/support.ts';
import { tempFolder } from '../support/folders.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { open } from './support.ts';

const TEXTS = {
  'zh.ts': '仓库盘点完成后系统会自动生成差异报告并通知主管。',
  'ja.ts': '棚卸が完了するとシステムは差異レポートを自動生成してパスワードリセットを通知します。',
  'ko.ts': '재고 조사가 끝나면 시스템이 차이 보고서를 자동으로 생성합니다.',
  'th.ts': 'เมื่อตรวจนับสินค้าเสร็จระบบจะสร้างรายงานความแตกต่างโดยอัตโนมัติ',
  'hi.ts': 'किताब की सूची',
  'hi-other.ts': 'कातिब का पता',
  'mixed.ts': '调用exportLedger函数',
};

describe('a word is found in a sentence', () => {
  const root = tempFolder(Object.fromEntries(Object.entries(TEXTS).map(([path, text]) => [path, `// ${text}\n`])));

  test.each([
    ['差异报告', 'zh.ts'],
    ['盘点', 'zh.ts'],
    ['差異レポート', 'ja.ts'],
    ['パスワード', 'ja.ts'],
    ['ﾚﾎﾟｰﾄ', 'ja.ts'],
    ['보고서', 'ko.ts'],
    ['시스템을'.normalize('NFD'), 'ko.ts'],
    ['รายงานความแตกต่าง', 'th.ts'],
    ['किताब', 'hi.ts'],
    ['exportLedger', 'mixed.ts'],
  ])('%s', async (query, path) => {
    expect(await open(root).paths(query)).toEqual([path]);
  });
});

test.skipIf(!hasSharedData)("a model's texts are found in all of its languages", async () => {
  const apps = new AppLibrary();
  const readAppModel = async (file: string) => modelElements(apps.open(file).model);
  const hits = await open(realApp('paradym-mx10'), { readAppModel }).search('wachtwoord', '*.mpr');
  const translated = hits.filter(({ translation, content }) => translation === 'nl_NL' && /wachtwoord/i.test(content));
  expect(new Set(translated.map(({ element }) => element)).size).toBeGreaterThanOrEqual(10);
  expect(hits[0]).toBe(translated[0]);
});

describe('a question to the documentation', () => {
  const { base, harvest, ask } = newKnowledge();
  const answer = (text: string) => ask(text, { origin: undefined });
  beforeAll(async () => {
    await harvest(versionedDocs());
    await base.learn([
      { title: 'Wachtwoord vergeten', content: 'Een beheerder herstelt het wachtwoord op de pagina Accounts.' },
      { title: '盘点', content: TEXTS['zh.ts'] },
    ]);
  });

  test.each([
    'Wie erstelle ich einen geplanten Ablauf?',
    'hoe maak ik een scheduled event in een microflow',
    'comment créer une page avec un data grid',
    'cómo crear un microflow',
    'microflow の作り方',
    'как создать microflow',
    '如何创建微流',
  ])('%s is asked for in English', async (question) => {
    expect(await answer(question)).toMatchObject({ results: [], qualityReason: ASK_IN_ENGLISH });
  });

  test.each([
    'what does "Het wachtwoord is niet geldig" mean',
    'de locale settings',
    'résumé upload page',
    'zorblax quuxify frobnicate page',
    'java.lang.NullPointerException at com.acme.de.Van.op(Van.java:12)',
  ])('%s is English', async (question) => {
    expect((await answer(question)).qualityReason).not.toMatch(/in English/);
  });

  test.each([
    ['hoe herstel ik een vergeten wachtwoord', 'Wachtwoord vergeten'],
    ['差异报告', '盘点'],
  ])('%s gets the learned entry alone', async (question, title) => {
    expect((await answer(question)).results.map((result) => result.title)).toEqual([title]);
  });
});

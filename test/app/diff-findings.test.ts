import { expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { cli, cliJson } from '../support/product.ts';
import { commit, overOrders, writeShop } from './review/kit.ts';

const env = { MXPERT_HOME: tempFolder() };
const app = (...steps) => writeShop({ documents: [overOrders('ACT_Run', steps)] });
const commitsInLoops = async (from, to) =>
  (await cliJson(['diff', from, to], env)).findings.filter(({ rule }) => rule === 'commit-in-loop');

test('a diff names the findings that it brings in, and not those that were there', async () => {
  const [one, two] = [app(commit('Each')), app(commit('Other'), commit('Each'))];
  expect(await commitsInLoops(one, two)).toMatchObject([{ element: 'Shop.ACT_Run', location: 'commit $Other' }]);
  expect((await cli(['diff', one, two], env)).stdout).toMatch(
    /bring in 1 review finding:\n! \w+ commit-in-loop, Shop\.ACT_Run: .* Fix: /,
  );
  expect(await commitsInLoops(two, one)).toEqual([]);
  expect(await commitsInLoops(one, app(commit('Renamed')))).toEqual([]);
});

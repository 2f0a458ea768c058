import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Database } from '../../src/platform/sqlite.ts';
import { shop, writeApp } from '../app/build-app.ts';
import { commit, flow, loop } from '../app/review/kit.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';

it('/health answers again and again while a large app is reviewed', async () => {
  const folder = tempFolder();
  writeApp(folder, shop(Array.from({ length: 3000 }, (_, at) => flow(`Flow${at}`, [loop([commit('Each')])]))));
  const server = await serveHttp({ MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none' }, ['--workspace', folder]);
  try {
    // Both are loaded first, so that only the review's own work lies ahead.
    await Promise.all([server.request('/health'), server.request('/analyze', {})]);
    let isReviewing = true;
    const review = server.request('/review', { rule: 'commit-in-loop' }).finally(() => (isReviewing = false));
    let answers = 0;
    while (isReviewing) answers += Number((await server.request('/health')).body.alive);
    expect((await review).body.findings).toHaveLength(3000);
    expect(answers).toBeGreaterThan(8);
  } finally {
    await server.stop();
  }
});

describe('while a save has the .mpr locked', () => {
  async function serveLockedApp() {
    const folder = tempFolder();
    const save = new Database(writeApp(folder, shop([])));
    save.exec('BEGIN EXCLUSIVE');
    const server = await serveHttp({ MXPERT_HOME: tempFolder() }, ['--workspace', folder]);
    const waiting = server.request('/analyze', {});
    await sleep(1000);
    return { save, server, waiting };
  }

  it('/health answers, and the request is answered when the save ends', async () => {
    const { save, server, waiting } = await serveLockedApp();
    try {
      expect((await server.request('/health')).status).toBe(200);
      save.exec('COMMIT');
      expect(await waiting).toMatchObject({ status: 200, body: { name: 'App' } });
    } finally {
      save.close();
      await server.stop();
    }
  });

  it('SIGTERM stops the server before the wait is over', async () => {
    const { save, server, waiting } = await serveLockedApp();
    const stopped = server.stop();
    // A server that kept waiting would see the save end, and answer with the app.
    const saved = sleep(3000).then(() => save.close());
    expect((await waiting).body.error).toMatch(/is locked/);
    expect((await stopped).status).toBe(0);
    await saved;
  });
});

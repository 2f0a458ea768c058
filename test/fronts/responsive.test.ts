import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Database } from '../../src/platform/sqlite.ts';
import { shop, writeApp } from '../app/build-app.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';

describe('while a save has the .mpr locked', () => {
  async function serveLockedApp() {
    const folder = tempFolder();
    const save = new Database(writeApp(folder, shop([])));
    save.exec('BEGIN EXCLUSIVE');
    const server = await serveHttp({ MXPERT_HOME: tempFolder() }, ['--workspace', folder]);
    const waiting = server.request('/analyze', {});
    await sleep(500);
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
    const saved = sleep(2500).then(() => save.close());
    expect((await waiting).body.error).toMatch(/is locked/);
    expect((await stopped).status).toBe(0);
    await saved;
  });
});

import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { connect as connectTo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { downloadModel, findModel, MODEL, probeModelHub } from '../../src/embedding/model-files.ts';
import { ModelProcess } from '../../src/embedding/model-process.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { listen } from '../support/loopback.ts';
import { hasModel } from '../support/model.ts';
import { cliJson, MODELS } from '../support/product.ts';

const paths = findModel(MODELS);
const cosine = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const bytesFor = (url) => readFileSync(url.endsWith('.onnx') ? paths.weights : paths.tokenizer);
const settingsFor = (hub, models = tempFolder()) =>
  readSettings({ MXPERT_HOME: tempFolder(), MXPERT_MODELS: models, HF_ENDPOINT: hub });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .sort();

/** As the hub does, it redirects to where the files are. */
const serveHub = () =>
  listen((request, response) => {
    if (request.url.startsWith('/files/')) response.end(bytesFor(request.url));
    else response.writeHead(302, { location: `/files${request.url}` }).end();
  });

describe.skipIf(!hasModel)('getting the model', () => {
  it('replaces a half-downloaded file', async () => {
    const models = tempFolder({ [`${MODEL.name}/${MODEL.files.weights.path}`]: 'half' });
    expect(findModel(models)).toBeUndefined();
    await downloadModel(settingsFor((await serveHub()).url, models), () => {});
    expect(findModel(models)).toBeDefined();
    expect(filesIn(models)).toEqual(['model_quantized.onnx', 'tokenizer.json']);
  });

  it.each([
    ["a proxy's page", (_, response) => response.end('<html>Access denied</html>'), /HTML page came in place.*proxy/],
    ['other bytes', ({ url }, response) => response.end(bytesFor(url).reverse()), /checksum/],
    [
      'a cut connection',
      (_, response) => response.writeHead(200, { 'content-length': 9999 }).write('{', () => response.destroy()),
      /cut off/,
    ],
    ['a refusal', (_, response) => response.writeHead(403).end(), /answered 403.*HF_ENDPOINT.*MXPERT_MODELS/],
  ])('keeps nothing of %s', async (_, handler, message) => {
    const settings = settingsFor((await listen(handler)).url);
    await expect(downloadModel(settings, () => {})).rejects.toThrow(message);
    expect(filesIn(settings.models)).toEqual([]);
  });

  it('sends HF_TOKEN to the hub alone, and blames the host that refuses the weights', async () => {
    const tokens = [];
    const storage = await listen((request, response) => {
      tokens.push(request.headers.authorization);
      response.writeHead(403).end();
    });
    const hub = await listen(({ url, headers }, response) => {
      if (headers.authorization !== 'Bearer t0ken') response.writeHead(401).end();
      else if (url.endsWith('.onnx')) response.writeHead(302, { location: storage.url }).end();
      else response.end(bytesFor(url));
    });
    const blocked = `${new URL(storage.url).host} answered 403`;
    const settings = { ...settingsFor(hub.url), hubToken: 't0ken' };
    await expect(downloadModel(settingsFor(hub.url), () => {})).rejects.toThrow(/answered 401.*set HF_TOKEN/);
    await expect(downloadModel(settings, () => {})).rejects.toThrow(blocked);
    expect(await probeModelHub(settings)).toContain(blocked);
    expect(tokens).toEqual([undefined, undefined]);
  });

  it('goes through the proxy', async () => {
    const hub = await serveHub();
    const proxy = await listen((_, response) => response.writeHead(405).end());
    const tunnels = [];
    proxy.server.on('connect', (request, client) => {
      tunnels.push(request.url);
      const target = connectTo(hub.server.address().port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      client
        .on('error', () => {})
        .pipe(target.on('error', () => {}))
        .pipe(client);
    });
    const env = {
      MXPERT_HOME: tempFolder(),
      MXPERT_OFFLINE: '0',
      HF_ENDPOINT: 'http://hub.test',
      http_proxy: proxy.url.replace('http://', ''),
    };
    const { vectors } = await cliJson(['reindex'], env);
    expect(vectors).toMatchObject({ modelReady: true, embedded: vectors.total });
    expect(new Set(tunnels)).toEqual(new Set(['hub.test:80']));
  });

  it("takes it from a user's own folder", () => {
    const folder = tempFolder();
    cpSync(paths.tokenizer, join(folder, 'tokenizer.json'));
    writeFiles(folder, { 'model_quantized.onnx': readFileSync(paths.weights) });
    expect(findModel(folder)).toEqual({
      tokenizer: join(folder, 'tokenizer.json'),
      weights: join(folder, 'model_quantized.onnx'),
    });
  });
});

describe.skipIf(!hasModel)('the local embedder', () => {
  it('gives unit vectors that follow meaning, for a text of any length, and remembers 500 queries', async () => {
    const embedder = new LocalEmbedder(settingsFor('http://127.0.0.1:1', MODELS), { inBackground: false });
    const [save, persist, weather, long] = await Promise.all(
      ['save an object', 'persist a record', 'rainy weather', 'loop '.repeat(5000)].map((text) =>
        embedder.embedQuery(text),
      ),
    );
    expect(cosine(long, long)).toBeCloseTo(1, 4);
    expect(cosine(save, persist)).toBeGreaterThan(cosine(save, weather) + 0.2);
    expect(await embedder.embedQuery('save an object')).toBe(save);
    for (let other = 0; other < 500; other++) await embedder.embedQuery(String(other));
    expect(await embedder.embedQuery('save an object')).not.toBe(save);
    embedder.close();
  });

  it('gives the same vectors in WebAssembly', async () => {
    const models = ['native', 'wasm'].map(
      (runtime) => new ModelProcess({ paths, runtime, threads: 1 }, { lowPriority: false }),
    );
    const [[native], [wasm]] = await Promise.all(
      models.map((model) => model.embed(['Commit the list after the loop.'])),
    );
    for (const model of models) model.close();
    expect(cosine(native, wasm)).toBeGreaterThan(0.99);
  });
});

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a client's variables, as it leaves them
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../../src/platform/paths.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { connect } from '../support/product.ts';

const home = tempFolder();
const [shop, before] = ['shop', 'shop-before'].map((name) => {
  cpSync(packageFile('examples', name), join(home, name), { recursive: true });
  return join(home, name);
});
const plain = tempFolder({ 'upload.ts': 'export function retryUpload() {}\n' });
const env = { MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none', HOME: home, USERPROFILE: home };

/** A server whose client has `roots` open, or knows no roots. */
async function serve(args: string[], roots?: string[], mode = 'legacy') {
  const server = await connect(env, args, { capabilities: roots && { roots: {} }, versionNegotiation: { mode } });
  if (roots)
    server.client.setRequestHandler('roots/list', () => ({
      roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  onTestFinished(() => server.close());
  return async (tool, input?) => (await server.call(tool, input)).text;
}

describe("a client's roots", () => {
  it.each(['legacy', 'auto'])('give the app to every tool, whichever of them holds it (%s protocol)', async (mode) => {
    const call = await serve([], [plain, join(home, 'gone'), shop], mode);
    expect(await call('analyze_project')).toMatch(/^\W*Shop/);
    expect(await call('query_project', { sql: 'SELECT name FROM modules' })).toContain('Shop');
    expect(await call('check_expression', { text: '1 + 1' })).toContain('in Shop');
    expect(await call('semantic_search', { query: 'retryUpload' })).toContain('upload.ts');
  });

  it('say so when they hold several apps, and follow the client when it opens another', async () => {
    const roots = [shop, before];
    const call = await serve([], roots);
    expect(await call('analyze_project')).toMatch(
      /^Several apps are open. This is about .*shop.Shop.mpr; .*shop-before/,
    );
    expect(await call('analyze_project', { project_path: 'shop-before' })).toMatch(/^\W*Shop/);
    roots.splice(0, 2, plain);
    expect(await call('analyze_project')).toContain(`no Mendix app (.mpr file) in ${plain}`);
  });

  it('hold when the client fails to list them', async () => {
    const roots = [shop];
    const call = await serve([], roots);
    await call('get_status');
    roots[0] = undefined;
    expect(await call('analyze_project')).toMatch(/^\W*Shop/);
  });

  it('yield to --workspace, unless that is the home folder', async () => {
    expect(await (await serve(['--workspace', plain], [shop]))('analyze_project')).toContain('no Mendix app');
    expect(await (await serve(['--workspace', '~'], [shop]))('analyze_project')).toMatch(/^\W*Shop/);
  });
});

describe('--workspace', () => {
  it('may start with ~', async () => {
    expect(await (await serve(['--workspace', '~/shop']))('analyze_project')).toMatch(/^\W*Shop/);
  });

  it.each([
    [['${workspaceFolder}'], /^The workspace \$\{workspaceFolder\} does not exist: its variable was not filled in/],
    [['nowhere'], /^The workspace nowhere does not exist\./],
    [[], /^--workspace is empty/],
  ])('%j leaves the server running, and replies say what is wrong', async (value, fault) => {
    const alone = await serve(['--workspace', ...value]);
    expect(await alone('query_mendix_knowledge', { topic: 'commit inside a loop' })).toContain('Commit a list once');
    expect(await alone('analyze_project')).toMatch(fault);
    expect(await alone('semantic_search', { query: 'upload' })).toMatch(fault);
    expect((await alone('get_status')).split('**Problem:** ')[1]).toMatch(fault);

    const overview = await (await serve(['--workspace', ...value], [shop]))('analyze_project');
    expect(overview).toMatch(fault);
    expect(overview).toMatch(/take its place\.\n\n\W*Shop/);
  });

  it('that is bad opens nothing else over HTTP', async () => {
    const server = await serveHttp(env, ['--workspace', 'nowhere']);
    onTestFinished(() => server.stop());
    expect(await server.request('/analyze', { project_path: shop })).toMatchObject({
      status: 403,
      body: { error: expect.stringContaining('nowhere does not exist') },
    });
  });
});

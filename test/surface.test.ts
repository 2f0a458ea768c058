// What a program can be written against. The snapshot may only grow: `npm run docs` writes it.
import { afterAll, describe, expect, it } from 'vitest';
import { spellArgument } from '../src/fronts/cli/spelling.ts';
import { ROUTES } from '../src/fronts/http/routes.ts';
import { listTools } from '../src/fronts/mcp/tools.ts';
import { argumentsFor } from '../src/operations/arguments.ts';
import { RESOURCES } from '../src/operations/compatibility/resources.ts';
import { operations } from '../src/operations/index.ts';
import { SETTINGS } from '../src/platform/declared-settings.ts';
import { WORKSPACE_KEYS } from '../src/platform/workspace-settings.ts';
import { commit, flow, loop, writeShop } from './app/review/kit.ts';
import { page } from './knowledge/support.ts';
import { tempFolder, writeFiles } from './support/folders.ts';
import { serveHttp } from './support/http.ts';
import { cli } from './support/product.ts';

/** The names in a value, to three levels: `results[].id`. */
function fieldsOf(value, depth = 3) {
  if (Array.isArray(value))
    return [...new Set(value.flatMap((item) => fieldsOf(item, depth).map((field) => `[]${field}`)))];
  if (typeof value !== 'object' || value === null || depth === 0) return [''];
  return Object.entries(value).flatMap(([name, part]) => {
    const inner = fieldsOf(part, depth - 1);
    return (inner.length > 0 ? inner : ['']).map((field) => `.${name}${field}`);
  });
}

describe('the public surface', async () => {
  const before = writeShop({ documents: [flow('ACT_Run', [])] });
  const app = writeShop({ documents: [flow('ACT_Run', [loop([commit('Each')])])] });
  writeFiles(app, {
    'theme/web/main.scss': '.a { color: red !important; }',
    'upload.ts': 'export function retryUpload() {}',
  });
  const env = {
    MXPERT_HOME: tempFolder(),
    MXPERT_EMBEDDINGS: 'none',
    MXPERT_DOCS: tempFolder(page('/refguide/zorb/', 'Zorbs', 'A zorb rolls.')),
  };
  const server = await serveHttp(env, ['--workspace', app, '--workspace', before]);
  afterAll(() => server.stop());

  it('is pinned', async () => {
    const { id } = (await server.request('/learn', { title: 'Zorbs at work', content: 'A zorb needs a slope.' })).body;
    const bodies = {
      '/search': { topic: 'zorb sourdough' },
      '/query': { topic: 'zorb sourdough' },
      '/read': { ref: id },
      '/best-practice': { scenario: 'commit in a loop' },
      '/learn': { title: 'Zorbs at work', content: 'A zorb needs a steep slope.' },
      '/forget': { id },
      '/knowledge-gap': { topic: 'Quux' },
      '/describe': { name: 'ACT_Run' },
      '/usages': { name: 'Shop.Order', depth: 2 },
      '/check': { text: "upper('a') = ''" },
      '/explain': { text: "com.mendix.core.CoreException: Failed\n\tat Shop.ACT_Run (Commit : 'Commit 'Each'')" },
      '/diff': { from: before },
      '/code-search': { query: 'retry upload' },
    };
    const routes = {};
    await server.request('/harvest', {});
    await server.request('/index', {});
    for (const { route, method, path, operation } of ROUTES) {
      const { status, body } = await server.request(path, method === 'GET' ? undefined : (bodies[path] ?? {}));
      expect([route, status]).toEqual([route, 200]);
      const fields = fieldsOf(body)
        .map((field) => field.replace(/^\./, ''))
        .filter((field) => !field.includes('allToolUsage.'));
      routes[route] = {
        arguments: Object.keys(argumentsFor(operation, 'rest')).join(' '),
        fields: fields.sort().join(' '),
      };
    }
    const flagsIn = async (...command) =>
      [...new Set((await cli([...command, '--help'], env)).stdout.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm))].join(' ');
    const surface = {
      tools: Object.fromEntries(
        listTools().map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties).join(' ')]),
      ),
      resources: RESOURCES.map(({ uri }) => uri),
      commands: {
        ...Object.fromEntries(
          operations.map((operation) => [
            operation.command,
            Object.keys(argumentsFor(operation, 'cli'))
              .map((name) => spellArgument(operation, name))
              .join(' '),
          ]),
        ),
        serve: await flagsIn('serve'),
        explore: await flagsIn('explore'),
        setup: await flagsIn('setup'),
      },
      routes,
      settings: [...Object.values(SETTINGS).map(({ variable }) => variable), ...WORKSPACE_KEYS.map(({ key }) => key)],
    };
    await expect(`${JSON.stringify(surface, null, 2)}\n`).toMatchFileSnapshot('surface.json');
  });

  it('starts and chunks code on syntax without a warning', () => {
    expect(server.output.stderr).not.toMatch(/warn|error/);
  });
});

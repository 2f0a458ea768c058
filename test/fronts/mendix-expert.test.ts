import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { page } from '../knowledge/support.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { cliJson, connect } from '../support/product.ts';

const env = { MXPERT_HOME: tempFolder(), MXPERT_DOCS: tempFolder(page('/refguide/zorb/', 'Zorbs', 'A zorb rolls.')) };
const fieldsOf = (names: string) =>
  expect.objectContaining(
    Object.fromEntries(names.split(' ').map((name) => [name, expect.toBeOneOf([expect.anything(), null])])),
  );
const text = (name) => `Lesson ${name}: retrieve the list before the loop, and commit it once after.`;

describe("Mendix Expert's REST clients", () => {
  let server: Awaited<ReturnType<typeof serveHttp>>;
  beforeAll(async () => {
    server = await serveHttp(env);
  });
  afterAll(() => server.stop());

  it.each([
    ['/health', undefined, 'status initialized vectorSearchAvailable storage entries timestamp'],
    ['/status', undefined, 'status version initialized knowledge capabilities exampleQueries'],
    ['/tools', undefined, 'tools'],
    [
      '/search',
      { query: 'sourdough loop', limit: 3 },
      'query resultCount vectorSearchUsed answerQuality beastModeNeeded qualityReason beastModeInstructions results',
    ],
    [
      '/query',
      { topic: 'sourdough loop' },
      'query resultCount vectorSearchUsed answerQuality beastModeInstructions results',
    ],
    ['/best-practice', { scenario: 'loops' }, 'scenario recommendations specificBestPractices'],
    [
      '/learn',
      { name: 'One', body: text(1) },
      'success message id duplicate qualityScore vectorIndexed searchableNow tip',
    ],
    ['/beast-mode?format=brief', undefined, 'name description format prompt tip stats'],
    ['/analytics?detailed=true', undefined, 'serverVersion report'],
    ['/harvest', { sources: ['studioProGuide'], dryRun: true }, 'success dryRun sources results message'],
    [
      '/harvest-status',
      undefined,
      'lastHarvest nextScheduledHarvest totalHarvests lastResults harvestIntervalDays status',
    ],
    [
      '/knowledge-gap',
      { topic: 'GraphQL', query: 'GraphQL endpoints', context: 'Asked twice' },
      'success message totalGaps',
    ],
  ])('get the fields they got from %s', async (path, body, fields) => {
    expect(await server.request(path, body)).toMatchObject({ status: 200, body: fieldsOf(fields) });
  });

  it('get as many results as they did', async () => {
    const results = async (path, body) => (await server.request(path, body)).body.results;
    const atLevel = (detail_level) => results('/query', { topic: 'microflow', detail_level });
    const lists = [
      await results('/search', { query: 'microflow' }),
      ...(await Promise.all(['brief', 'standard', 'detailed', 'unheard-of'].map(atLevel))),
    ];
    expect(lists.map(({ length }) => length)).toEqual([10, 3, 5, 10, 5]);
    expect(lists[1][0].summary.length).toBeLessThanOrEqual(200);
  });

  it('lose no text of an entry in several fields, and are told of a misspelt replaces', async () => {
    const { body } = await server.request('/learn', {
      title: 'Split',
      description: text(4),
      solution: 'Restart it.',
      url: '/notes/t/',
    });
    expect((await server.request('/read', { ref: body.id })).body.content).toBe(
      `${text(4)}\n\n- **Solution**: Restart it.`,
    );
    expect((await server.request('/learn', { title: 'Own list', content: text(5), items: ['a'] })).body).toMatchObject({
      title: 'Own list',
    });
    expect((await server.request('/learn', { title: 'A', content: text(6), replace: body.id })).body.error).toMatch(
      /Did you mean replaces/,
    );
  });

  it('can send batches and aliases', async () => {
    const aliased = {
      topic: 'Two',
      knowledge: text(2),
      type: 'loops',
      url: 'https://example.com/a',
      version: 10,
      keywords: 'commit',
    };
    const { status, body } = await server.request('/learn', {
      items: [aliased, { subject: 'Three', data: text(3) }, { heading: 'Empty' }],
    });
    expect([status, body]).toMatchObject([
      200,
      { success: false, results: [{ title: 'Two' }, { title: 'Three' }], errors: [{ entry: 'entry 3' }] },
    ]);
    const stored = {
      title: 'Two',
      category: 'loops',
      source: aliased.url,
      source_url: aliased.url,
      mendix_version: '10',
      tags: ['commit'],
    };
    expect((await server.request('/export')).body).toContainEqual(expect.objectContaining(stored));
    expect(await server.request('/learn', [])).toMatchObject({
      status: 400,
      body: fieldsOf('error acceptedFormats fieldAliases'),
    });
  });
});

describe("Mendix Expert's MCP clients", () => {
  let server: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    server = await connect(env);
  });
  afterAll(() => server.close());

  it('can add an entry as serialized JSON', async () => {
    const content = JSON.stringify({
      problem: 'Gateway drops uploads',
      solution: 'Raise ZorbTimeout',
      steps: ['Open the settings', 'Restart'],
    });
    await server.call('add_to_knowledge_base', {
      knowledge_file: 'troubleshooting',
      content,
      source: 'forum',
      verified: true,
    });
    const text = '- **Solution**: Raise ZorbTimeout\n- **Steps**:\n  - Open the settings\n  - Restart';
    expect(await cliJson(['export'], env)).toContainEqual(
      expect.objectContaining({
        title: 'Gateway drops uploads',
        content: text,
        category: 'troubleshooting',
        source: 'forum',
        verified: true,
      }),
    );
  });

  it.each([
    ['knowledge/all', 'troubleshooting'],
    ['stats/knowledge', 'filesLoaded totalEntries byFile'],
    ['stats/search', 'indexedDocuments indexedTerms averageTermsPerDocument analytics'],
    ['stats/projects', 'projectsLoaded totalModules projects cacheStats'],
    ['analytics/search', 'analytics knowledgeGaps'],
    ['staleness/knowledge', 'count maxAgeDays entries summary'],
    ['maintenance/status', 'lastMaintenance maintenanceCount autoRunEnabled tasksDue dueTasks schedule lastRuns'],
  ])('can read mendix://%s', async (path, fields) => {
    const { contents } = await server.client.readResource({ uri: `mendix://${path}` });
    expect(JSON.parse(contents[0].text)).toEqual(fieldsOf(fields));
  });
});

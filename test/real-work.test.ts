// Jobs of a Mendix developer, through MCP alone. Each step uses only what an earlier reply gave.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { copyOfApp, realApp } from './app/support.ts';
import { commitAll, realDocs } from './knowledge/support.ts';
import { tempFolder } from './support/folders.ts';
import { cliJson, connect } from './support/product.ts';
import { hasSharedData } from './support/shared-data.ts';

describe.skipIf(!hasSharedData)('real work', () => {
  const env = { MXPERT_HOME: tempFolder() };
  const costs: Record<string, { calls: number; characters: number }> = {};
  const servers = [];
  beforeAll(() => cliJson(['harvest', '--from', realDocs(), '--no-vectors'], env));
  afterAll(async () => {
    await Promise.all(servers.map(({ close }) => close()));
    console.table(costs);
  });

  async function assistant(job: string, workspace: string) {
    const server = await connect(env, ['--workspace', workspace]);
    servers.push(server);
    costs[job] ??= { calls: 0, characters: 0 };
    return async (tool: string, input = {}) => {
      const { text, isError } = await server.call(tool, input);
      expect(isError, text).toBe(false);
      costs[job].calls++;
      costs[job].characters += text.length;
      return text;
    };
  }

  it('explains how an app handles an incoming REST call, down to the entities that it changes', async () => {
    const call = await assistant('REST call', realApp('paradym-mx10'));
    const [, service] = (await call('analyze_project')).match(/published rest service (\S+):/);
    const [, handler] = (await call('describe_element', { name: service })).match(/POST \S+ -> ([\w.]+)/);
    expect(await call('describe_element', { name: handler })).toMatch(/VAL_WebhookSecret.*Webhook_Event_process/s);
    const effects = await call('find_usages', { name: handler, depth: 10 });
    const [, writer] = effects.match(/- Connector_Paradym\.Event: changes, commits, creates \((\S+)\)/);
    expect(await call('describe_element', { name: writer })).toMatch(/create Connector_Paradym\.Event/);
  });

  it('finds everything that breaks if an entity is renamed', async () => {
    const call = await assistant('rename', realApp('restlab-mx11'));
    const impact = await call('find_usages', { name: 'Product', kind: 'entity', depth: 100 });
    for (const user of [
      'microflow RestLab.ACT_Catalog_GetProducts',
      'consumed rest service RestLab.CatalogApi',
      'page RestLab.Mapped_Overview',
      'association RestLab.Product_CallLog',
      '[entry point]',
    ]) {
      expect(impact).toContain(user);
    }
  });

  it("finds an app's worst performance problem, and the documented fix for its version", async () => {
    const call = await assistant('performance', realApp('audit-trail-mx8'));
    const review = await call('review_project', { rule: 'performance', include_marketplace: true });
    const [, rule, practice, element] = review.match(/## ([\w-]+) .*?ref: "(.+?)".*?- \w+, ([\w.]+)/s);
    expect(await call('describe_element', { name: element })).toContain(element);
    expect(await call('read_knowledge', { ref: practice })).toContain('## Example');
    const fix = await call('query_mendix_knowledge', {
      topic: `${rule.replaceAll('-', ' ')} performance`,
      origin: 'docs',
    });
    // Only Mendix 9 has a page on this rule.
    expect(fix).toMatch(/Answered for Mendix 8.*Result 1 is for Mendix 9, which is later.*\n\S+ · Mendix 8/s);
  });

  it('goes from an error to its cause, saves the lesson, and finds it from a second client', async () => {
    const [first, second] = [await assistant('error', tempFolder()), await assistant('error', tempFolder())];
    const answer = await first('query_mendix_knowledge', {
      topic: 'java.lang.OutOfMemoryError: GC overhead limit exceeded',
    });
    expect(answer).toMatch(/^\*\*Answer quality: (good|strong).*a lot of objects/s);
    const [source_url] = answer.match(/https:\S+runtime-java-errors\S+/);
    const lesson = {
      title: 'The nightly invoice import runs out of memory',
      content: 'GC overhead limit exceeded: it created all lines at once. Import in batches of 1,000.',
    };
    const [id] = (await first('add_to_knowledge_base', { ...lesson, source_url })).match(/[\da-f-]{36}/);
    expect(await second('query_mendix_knowledge', { topic: 'invoice import GC overhead limit exceeded' })).toMatch(
      new RegExp(`Learned by the team[^\\n]*${id}\\n> GC overhead`),
    );
  });

  it('reviews a commit', async () => {
    const app = copyOfApp('restlab-mx11', tempFolder());
    const units = readdirSync(app, { recursive: true })
      .filter((path) => path.endsWith('.mxunit'))
      .map((path) => join(app, path));
    const flow = units.find((path) => readFileSync(path).includes('Paged product fetch'));
    const committed = readFileSync(flow, 'latin1');
    // The earlier state has its activities switched off, which changes one byte for each.
    writeFileSync(flow, committed.replaceAll('\x08Disabled\0\0', '\x08Disabled\0\x01'), 'latin1');
    commitAll(app, 'main');
    writeFileSync(flow, committed, 'latin1');
    commitAll(app, 'main');
    const diff = await (await assistant('commit', app))('diff_project', { from: 'HEAD~1', to: 'HEAD' });
    expect(diff).toMatch(
      /1 change.*commit-in-loop, RestLab\.ACT_Catalog_GetProducts.*Fix: .*\n\+ +commit \$Product without events/s,
    );
  });

  it('says what an anonymous visitor can read and change', async () => {
    const call = await assistant('anonymous', realApp('wallet-mx11'));
    const rights = await call('analyze_access', { role: 'anonymous' });
    expect(rights).toMatch(/Anonymous\.Login: create.*write UserName, PassWord/);
    expect(rights).toContain('Main: prs_main');
    const [, flow] = rights.match(/- create Administration\.Account: (\S+)/);
    expect(await call('describe_element', { name: flow })).toContain('create Administration.Account');
  });

  it('goes from a production log to the faulty activity and its fix', async () => {
    const call = await assistant('log', realApp('restlab-mx11'));
    const failure = (time: string) =>
      [
        `2026-03-02 ${time} ERROR - Connector: An error has occurred while handling the request.`,
        'com.mendix.modules.microflowengine.MicroflowException: Failed to evaluate expression, error occurred on line 1, character 33',
        'if $Product/Price != empty then parseDecimal($Product/Price) else 0',
        '                                ^',
        "\tat RestLab.ACT_Catalog_GetProducts (Change : 'Change 'Product' (PriceValue, Product_CallLog)')",
        "\tat RestLab.ACT_Demo_Catalog (SubMicroflow : 'ACT_Catalog_GetProducts')",
        'Caused by: java.lang.NumberFormatException: Not parsable to Decimal: 9,99 EUR',
      ].join('\n');
    const text = [
      '2026-03-02 09:00:00.000 INFO - Core: Mendix Runtime started.',
      failure('09:14:07.120'),
      failure('09:20:41.004'),
    ];
    const explained = await call('explain_error', { text: text.join('\n') });
    expect(explained).toMatch(/(2 times|twice).*Root cause:\n> java\.lang\.NumberFormatException/s);
    const [, element, parse] = explained.match(
      /1\. ([\w.]+), line.*?→ +\d+ +change \$Product .*?(parseDecimal\([^)]+)\)/s,
    );
    expect(await call('query_mendix_knowledge', { topic: 'parseDecimal with a default value' })).toMatch(
      /parse-and-format-decimal-function-calls/,
    );
    expect(await call('check_expression', { text: `${parse}, 0)`, element })).toMatch(/^Valid.*Decimal/s);
  });

  it('writes an XPath for this app, and knows that it is valid', async () => {
    const call = await assistant('XPath', realApp('restlab-mx11'));
    expect(await call('describe_element', { name: 'RestLab.Product, RestLab.CallLog' })).toMatch(/Title.*StatusCode/s);
    const guess = { text: "[Title = 'Lamp' and RestLab.CallLog/StatusCode >= 400]", entity: 'RestLab.Product' };
    const [, text] = (await call('check_expression', guess)).match(/^Not valid.*```\n(.+)\n```/s);
    expect(text).toContain('RestLab.Product_CallLog/RestLab.CallLog/StatusCode');
    expect(await call('check_expression', { ...guess, text })).toMatch(/^Valid/);
  });

  it('lists what stands between an app and Mendix 11', async () => {
    const call = await assistant('upgrade', realApp('unit-testing-mx9'));
    const plan = await call('plan_upgrade', { to: '11' });
    expect(plan).toMatch(/## Route\n1\. 9\.24.*\n2\. 10\.24.*\n3\. 11\./);
    expect(plan).toMatch(/### Stops the upgrade\n- java-21-required.*classic-data-grid \(6\)/s);
  });

  it('lists every system that an app talks to', async () => {
    const call = await assistant('systems', realApp('restlab-mx11'));
    const overview = await call('analyze_project');
    const urls = await call('query_project', { sql: 'SELECT DISTINCT url FROM calls_out' });
    const systems = new Set(urls.match(/https?:\/\/[^/\s]+/g));
    expect(systems.size).toBe(9);
    for (const system of systems) expect(overview).toContain(`rest ${system}:`);
  });
});

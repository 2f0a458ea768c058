import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { cli, cliJson, connect } from '../support/product.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { realApp } from './support.ts';

describe.skipIf(!hasSharedData)('the built product', () => {
  const env = { MXPERT_HOME: tempFolder() };
  let server: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    server = await connect(env, ['--workspace', realApp('admin-essentials-mx10')]);
  });
  afterAll(() => server.close());

  async function everyPage(tool: string, input: Record<string, unknown>) {
    const pages: string[] = [];
    let cursor: string | undefined;
    do {
      const { text, isError } = await server.call(tool, { ...input, cursor });
      expect(isError, text).toBe(false);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
      pages.push(text);
      cursor = text.match(/more characters: .*cursor: "(\d+)"/)?.[1];
    } while (cursor);
    return pages;
  }

  test('an assistant finds what breaks if an attribute is removed', async () => {
    const ask = async (tool: string, input = {}) => (await everyPage(tool, input)).join('\n');
    expect(await ask('analyze_project')).toMatch(/Marketplace modules[\s\S]*- Administration/);
    expect(await ask('analyze_project', { module_name: 'administration' })).toMatch(
      /classDiagram[\s\S]*ConfirmPassword: String/,
    );
    const impact = await ask('find_usages', { name: 'confirmpassword', depth: 20 });
    expect(impact).toContain('- microflow Administration.ChangeMyPassword: ');
    expect(impact).toMatch(/- page Administration.ChangeMyPasswordForm: changes/);
    expect(impact).toMatch(/- entity Administration.AccountPasswordData: sets access to/);
    expect(impact).toMatch(/depth 2[\s\S]*Administration.ShowMyPasswordForm: shows/);
    expect(await ask('describe_element', { name: 'ChangeMyPassword' })).toContain(
      '$AccountPasswordData/ConfirmPassword',
    );
  });

  test('long replies come in pages, and each warns of unreadable units', async () => {
    const project_path = realApp('atlas-reference-mx11');
    const pages = await everyPage('find_usages', { name: 'System.User', kind: 'entity', depth: 20, project_path });
    expect(pages.length).toBeGreaterThan(1);
    for (const page of pages) expect(page).toContain('2 parts of the app could not be read');
    expect((await everyPage('describe_element', { name: 'SystemTexts', project_path })).length).toBeGreaterThan(1);
  });

  test('the CLI prints JSON, and fails with status 2', async () => {
    const workspace = ['--workspace', realApp('audit-trail-mx8')];
    expect(await cliJson(['app', '--entity-name', 'Account', ...workspace], env)).toMatchObject({
      name: 'Audit trail',
      entity: { name: 'Administration.Account' },
    });
    expect(await cli(['describe', 'Nothing.Here', ...workspace], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('There is no element'),
    });
  });
});

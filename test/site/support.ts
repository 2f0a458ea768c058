import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { packageFile } from '../../src/platform/paths.ts';
import { launchBrowser } from '../support/browser.ts';

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true };

export const eventually = (read) => expect.poll(read, { timeout: 30_000 });
export const textOf = (page, selector) => eventually(() => page.locator(selector).first().textContent());
export const focusedId = (page) => page.evaluate(() => document.activeElement.id);

export async function submit(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

/** For a suite: a maker of pages whose script errors, policy violations and requests to elsewhere fail the test. */
export function usePages() {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  const faults = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (home: string, options = {}) => {
    const page = await browser.newPage(options);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(`${home}/`) || url.includes('-token-')) faults.push(url);
    });
    return page;
  };
}

/** What axe finds serious or critical in the page as it is now. */
export async function violations(page) {
  if (!(await page.evaluate(() => 'axe' in window)))
    await page.evaluate(readFileSync(packageFile('node_modules', 'axe-core', 'axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

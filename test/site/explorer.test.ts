import { once } from 'node:events';
import { copyFileSync, cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { reviewApp } from '../../src/app/rules/review/review.ts';
import { siteFiles } from '../../src/operations/explorer/static-site.ts';
import { packageFile } from '../../src/platform/paths.ts';
import { hasBrowser } from '../support/browser.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { startCli } from '../support/product.ts';
import { MARKUP, SECRET, writeOddApp } from './odd-app.ts';
import { eventually, focusedId, PHONE, submit, textOf, usePages, violations } from './support.ts';

const SHIP = 'microflow/Shop.ACT_Order_Ship';
const VIEWS = ['overview', 'modules', 'access', 'review', 'upgrade'];

describe.skipIf(!hasBrowser)('the explorer in a browser', () => {
  const newPage = usePages();
  const app = tempFolder();
  const odd = writeOddApp();
  let server: ReturnType<typeof startCli>;
  let url: string;

  /** As Studio Pro does it: whole, or not at all. */
  function save(example) {
    copyFileSync(packageFile('examples', example, 'Shop.mpr'), join(app, 'saving'));
    renameSync(join(app, 'saving'), join(app, 'Shop.mpr'));
  }

  beforeAll(async () => {
    cpSync(packageFile('examples', 'shop'), app, { recursive: true });
    git(app, 'init', '-qb', 'main');
    for (const [example, subject] of [
      ['shop-before', 'Start'],
      ['shop', `Commit each line ${MARKUP} password = ${SECRET}`],
    ]) {
      save(example);
      git(app, 'add', '-A');
      git(app, 'commit', '-qm', subject);
    }
    server = startCli(['explore', '--port', '0', '--workspace', app, '--workspace', odd], {
      MXPERT_HOME: tempFolder(),
    });
    await once(server.child.stdout, 'data');
    url = server.output.stdout.match(/http:\/\/127\.0\.0\.1:\d+\/explorer/)[0];
  });
  afterAll(async () => {
    server.child.kill();
    await server.finished;
  });

  async function open(address, options = {}, start = url) {
    const page = await newPage(start.slice(0, start.lastIndexOf('/')), options);
    await page.goto(`${start}#/${address}`);
    return page;
  }
  async function writeHandbook(project) {
    const [folder, opened] = [join(tempFolder(), 'hand böok #1'), new AppLibrary().open(project)];
    for await (const { path, text } of siteFiles(opened, reviewApp(opened))) writeFiles(folder, { [path]: text });
    return pathToFileURL(join(folder, 'index.html')).href;
  }
  const link = (page, within, name) => page.locator(within).getByRole('link', { name, exact: true }).first();
  const shape = (page, name) => page.locator('.viewport').getByRole('button', { name }).first();
  const titled = (page, name) => textOf(page, 'h1').toBe(name);
  /** Shows a page, and waits until all of it is there. */
  async function visit(page, address) {
    await page.evaluate(async (hash) => {
      location.hash = hash;
      await new Promise((done) => setTimeout(() => requestAnimationFrame(done)));
    }, `#/${address}`);
    await eventually(() =>
      page.evaluate(() => !!document.querySelector('h1') && !document.querySelector('.loading')),
    ).toBe(true);
    expect(await page.locator('.problem').allTextContents(), address).toEqual([]);
  }

  async function followButtonAndReturn(page) {
    await link(page, '.widgets', 'Shop.ACT_Order_Ship').click();
    await titled(page, 'ACT_Order_Ship');
    await shape(page, /SUB_Shipment_Book/).click();
    await link(page, '.inspector', 'Shop.SUB_Shipment_Book').click();
    await titled(page, 'SUB_Shipment_Book');
    await link(page, '.code', 'Shop.Order').click();
    await titled(page, 'Order');
    await textOf(page, '#used-by').toContain('Shop.ACT_Order_Ship');
    await textOf(page, '#access').toMatch(/Customer.*delete.*Every object/);
    await page.goBack();
    await titled(page, 'SUB_Shipment_Book');
    await page.goBack();
    await textOf(page, '.code [aria-current]').toContain('call Shop.SUB_Shipment_Book');
    await page.goBack();
    await titled(page, 'Order_Edit');
  }

  it('follows a button to its flow, to a called flow, to an entity, and back', async () => {
    const page = await open('page/Shop.Order_Edit');
    await followButtonAndReturn(page);
    await textOf(page, '.tree [aria-current]').toBe('Order_Edit');
    expect((await fetch(url.replace('explorer', 'learn'), { method: 'POST' })).status).toBe(404);
  });

  it("shows an activity's details, findings and line, and pans, zooms and fits", async () => {
    const page = await open('review');
    await page.getByLabel('Filter findings').fill('commit-in-loop');
    await page.locator('.findings summary').first().click();
    await link(page, '.places', 'Shop.ACT_Order_Ship').click();
    await textOf(page, '.inspector').toMatch(/^CommitLine 9commit \$LineWarning.*inside the loop.*Shop\.OrderLine/);
    await textOf(page, '.code [aria-current]').toBe('    commit $Line');
    expect(await page.locator('.shape.selected.flagged').count()).toBe(1);
    await page
      .locator('.code')
      .getByText('show warning')
      .click({ position: { x: 2, y: 2 } });
    await textOf(page, '.shape.selected').toContain('Show message');

    const box = () => page.locator('.drawing').boundingBox();
    const fitted = await box();
    await page.getByRole('button', { name: 'Zoom in' }).press('Enter');
    const zoomed = await box();
    expect(zoomed.width / fitted.width).toBeCloseTo(1.3);
    await page
      .locator('.viewport')
      .dragTo(page.locator('.viewport'), { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 120, y: 20 } });
    expect((await box()).x - zoomed.x).toBeCloseTo(100, 0);
    expect(await page.locator('.shape.selected').count()).toBe(1);
    await page.getByRole('button', { name: 'Fit', exact: true }).click();
    expect(await box()).toEqual(fitted);
    await page.goBack();
    await link(page, '.places', 'Shop.ACT_Order_Ship').waitFor();
  });

  it('tells a role from the entity of the same name', async () => {
    const page = await open('entity/Shop.Order');
    const links = page.locator('.code').getByRole('link', { name: 'Shop.Customer', exact: true });
    await eventually(() => links.evaluateAll((all) => all.map(({ hash }) => hash))).toEqual([
      '#/entity/Shop.Customer',
      '#/module-role/Shop.Customer',
    ]);
  });

  it('is worked by keyboard alone', async () => {
    const page = await open('overview');
    await titled(page, 'Shop');
    await page.keyboard.press('/');
    expect(await focusedId(page)).toBe('find');
    await page.keyboard.type('only a paid');
    await textOf(page, '.matches q').toBe('Only a paid order can be shipped.');
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await titled(page, 'ACT_Order_Ship');
    const focused = () => page.evaluate(() => document.activeElement.querySelector(':scope > title')?.textContent);
    for (let presses = 0; presses < 10 && !(await focused()); presses++) await page.keyboard.press('Tab');
    for (let presses = 0; presses < 20 && !/SUB_Ship/.test(await focused()); presses++)
      await page.keyboard.press('ArrowRight');
    await textOf(page, '.inspector').toContain('call Shop.SUB_Shipment_Book');
    await page.keyboard.press('Enter');
    await titled(page, 'SUB_Shipment_Book');
    await eventually(() => page.evaluate(() => document.activeElement.tagName)).toBe('MAIN');
  });

  it('shows a commit, marked by more than colour', async () => {
    const page = await open('changes');
    await link(page, 'main', `Commit each line ${MARKUP} password = ***`).click();
    const flow = page.locator('#changes li', { hasText: 'Shop.ACT_Order_Ship' });
    await eventually(() =>
      flow.locator('[data-side=after] .shape[data-change=added] > title').allTextContents(),
    ).toContainEqual(expect.stringMatching(/added.*Commit|Commit.*added/i));
    expect(await flow.locator('.diff .added').allTextContents()).toEqual([
      expect.stringMatching(/^\+ +commit \$Line$/),
    ]);
    await textOf(page, 'main').toMatch(/Customer can now.*Shop\.Order.*New findings/);
    expect(await violations(page)).toEqual([]);
    await submit(page, 'From', 'no-such-branch');
    await textOf(page, '.problem').toContain('neither a commit');
  });

  it('runs a query, with names as links', async () => {
    const page = await open('query');
    await page.getByLabel('SQL').fill('SELECT flow, method FROM calls_out');
    await page.keyboard.press('Control+Enter');
    await textOf(page, '#rows').toMatch(/^1 row.*POST/);
    await link(page, '#rows', 'Shop.SUB_Shipment_Book').click();
    await titled(page, 'SUB_Shipment_Book');
    await page.goBack();
    expect(await page.getByLabel('SQL').inputValue()).toContain('calls_out');
  });

  it('follows a save', async () => {
    const page = await open(SHIP);
    await textOf(page, '#findings').toContain('inside the loop');
    save('shop-before');
    try {
      await textOf(page, '.code').toContain('commit $Lines');
      await textOf(page, 'main').not.toContain('inside the loop');
    } finally {
      save('shop');
    }
  });

  it.each([
    ['a desktop, in light', { colorScheme: 'light' }],
    ['a phone, in dark', { ...PHONE, colorScheme: 'dark' }],
  ])('fits %s, and axe finds nothing serious', async (_, options) => {
    const page = await open('overview', options);
    for (const address of [
      ...VIEWS,
      'query?sql=SELECT+*+FROM+documents',
      SHIP,
      'page/Shop.Order_Edit',
      'module/Shop',
    ]) {
      await visit(page, address);
      expect(await violations(page), address).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), address).toBe(0);
    }
    if (!options.hasTouch) return;
    await page.getByRole('button', { name: 'Search and browse' }).tap();
    await link(page, '.sidebar', 'Review').tap();
    await titled(page, 'Review');
    await page.locator('.sidebar').waitFor({ state: 'hidden' });
  });

  it('opens from disk, loads only what a page shows, and has no view that needs a server', async () => {
    const page = await open('overview', {}, await writeHandbook(app));
    await textOf(page, '#integrations').toContain('/rest/shop/v1/orders');
    const loaded = await page.evaluate(() => [...document.scripts].flatMap(({ src }) => src.split('/').at(-1) || []));
    expect(loaded).toEqual(['app.js', 'overview.js']);
    expect(await page.getByRole('link', { name: /^(Query|Changes|Dashboard)$/ }).count()).toBe(0);
    await page.getByLabel('Search names and texts').fill('Order_Edit');
    await page.locator('.matches a').first().click();
    await followButtonAndReturn(page);
    for (const address of [...VIEWS, 'attribute/Shop.Order.Status', 'user-role/Anonymous']) await visit(page, address);
    await page.goto(page.url().replace('Anonymous', 'Nobody'));
    await textOf(page, '.problem').toContain('This handbook has no user role Nobody');
  });

  it.each(['a server', 'the handbook'])('keeps markup as text, from %s', async (source) => {
    const page = await open('overview', {}, source === 'a server' ? `${url}?app=1` : await writeHandbook(odd));
    await page.getByLabel('Search names and texts').fill('onerror');
    await textOf(page, '.matches q').toContain('<img src=x');
    for (const address of [
      'microflow/Shop.Odd',
      'page/Shop.Form',
      'module/Shop',
      'entity/Shop.Order',
      'workflow/Shop.Approve',
      'java-action/Shop.Send',
    ]) {
      await visit(page, address);
      expect(await page.locator('main').textContent(), address).toContain(MARKUP);
      expect(await page.locator('img, b').count(), address).toBe(0);
    }
    await visit(page, 'entity/Shop.Order');
    expect(await link(page, '.code', '__proto__').getAttribute('href')).toBe('#/attribute/Shop.Order.__proto__');
  });
});

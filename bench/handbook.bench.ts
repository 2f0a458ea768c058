import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { realApp } from '../test/app/support.ts';
import { hasBrowser, launchBrowser } from '../test/support/browser.ts';
import { BIN } from '../test/support/product.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { cpuOfCommand } from './app/command.ts';
import { ratio } from './app/runs.ts';
import { printHeading, printTable } from './measure.ts';
import { scratchFolder } from './run.ts';

const APP = 'wallet-mx11';
const FORMATS = ['html', 'markdown'];

const kilobytes = (files: string[]): string =>
  (files.reduce((sum, file) => sum + statSync(file).size, 0) / 1000).toFixed(0);

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());
}

function speedAndSize(root: string): void {
  const cpuOf = (...args: string[]): number => cpuOfCommand(BIN, ['--workspace', realApp(APP), ...args]);
  const review = cpuOf('review');
  const handbooks = FORMATS.map((format) => cpuOf('handbook', '--format', format, '--output', join(root, format)));
  printTable(
    `The handbook of ${APP} from cold, whose review takes ${review.toFixed(0)} CPU ms`,
    ['Format', 'CPU ms', 'Against the review', 'Files', 'KB'],
    FORMATS.map((format, index) => {
      const files = filesIn(join(root, format));
      return [format, handbooks[index].toFixed(0), ratio(handbooks[index], review, 5), files.length, kilobytes(files)];
    }),
  );
}

async function firstPage(folder: string): Promise<void> {
  const browser = await launchBrowser();
  const page = await browser.newPage();
  const loaded: string[] = [];
  page.on('request', (request) => request.url().startsWith('file:') && loaded.push(fileURLToPath(request.url())));
  await page.goto(pathToFileURL(join(folder, 'index.html')).href);
  await page.getByRole('heading', { name: 'Main risks' }).waitFor();
  await browser.close();
  printTable(
    'What its first page loads',
    ['File', 'KB'],
    loaded.map((file) => [file.slice(folder.length + 1), kilobytes([file])]),
  );
}

if (hasSharedData) {
  const root = scratchFolder();
  printHeading('Writing a handbook');
  speedAndSize(root);
  if (hasBrowser) await firstPage(join(root, 'html'));
}

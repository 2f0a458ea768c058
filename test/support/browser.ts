import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

export const hasBrowser = executablePath !== undefined;
if (!hasBrowser) {
  if (process.env.MXPERT_TEST_ALL) throw new Error('Chromium is missing, and this run must not skip any test.');
  console.warn('Chromium is not on the PATH, and CHROMIUM does not name it: the browser tests are skipped.');
}

export const launchBrowser = () => chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });

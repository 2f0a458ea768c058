import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { isAvailable } from './needs.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

/** A program of that name may be no more than a stub that tells how to install the browser. */
const starts = executablePath !== undefined && spawnSync(executablePath, ['--version']).status === 0;

export const hasBrowser = isAvailable(starts, 'Neither the PATH nor CHROMIUM names a Chromium that starts');

export const launchBrowser = () => chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });

import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sharedData, unpacked } from '../support/shared-data.ts';

export const REAL_APPS = [
  'wallet-mx11',
  'atlas-reference-mx11',
  'paradym-mx10',
  'restlab-mx11',
  'admin-essentials-mx10',
  'community-commons-mx10-v1',
  'unit-testing-mx9',
  'audit-trail-mx8',
  'csv-services-mx7',
  'push-notifications-mx7',
];

export const realApp = (name: string) => join(unpacked('apps', `${name}.tar.xz`), name);
export const expectedFacts = (name: string) =>
  JSON.parse(readFileSync(sharedData('apps', `${name}.expected.json`), 'utf8'));
export const mprIn = (folder: string) => join(folder, readdirSync(folder).find((name) => name.endsWith('.mpr')) ?? '');

export function copyOfApp(name: string, folder: string) {
  cpSync(realApp(name), folder, { recursive: true });
  return folder;
}

import { analyzeHealth, type HealthRequest } from '../../../src/code/health/analyze.ts';
import { Scanner } from '../../../src/code/health/scanner.ts';
import { readCodeSettings } from '../../../src/code/sources/settings.ts';
import { tempFolder } from '../../support/folders.ts';
import { settings } from '../support.ts';

export async function analyzeFolder(root: string, request: Partial<HealthRequest> = {}, scanner = new Scanner(root)) {
  const scan = await scanner.scan(readCodeSettings(root, settings, {})).done;
  return analyzeHealth(scan, { apps: new Map(), ...request });
}

export const analyze = (files: Record<string, string>, request?: Partial<HealthRequest>) =>
  analyzeFolder(tempFolder(files), request);

export const edgesOf = ({ imports }) => imports.map(({ from, to }) => `${from} ${to}`).sort();
export const json = JSON.stringify;
/** A module that does nothing by itself. */
export const MODULE = 'export function run() {}\n';

import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { Parser } from 'htmlparser2';
import { yieldToEventLoop } from '../../platform/event-loop.ts';
import { addTo } from '../../platform/groups.ts';
import { isInside } from '../../platform/paths.ts';
import { statOf } from '../sources/file-tree.ts';
import { folderOf, inFolder, nameOf } from '../sources/paths.ts';
import type { Codebase } from './codebase.ts';
import { nearestTo } from './imports/resolver.ts';
import { textOrNothing } from './scanner.ts';

export interface FileCoverage {
  path: string;
  lines: number;
  covered: number;
  report: string;
}

export interface CoverageReport {
  path: string;
  modified: string;
  /** How many of the workspace's files it has figures for. */
  files: number;
}

type Figures = Omit<FileCoverage, 'report'>;

/** Where test tools write their reports, from a project's folder. Discovery does not enter most of these folders. */
const USUAL_PLACES = [
  'coverage/lcov.info',
  'target/site/jacoco/jacoco.xml',
  'target/site/jacoco-aggregate/jacoco.xml',
  'build/reports/jacoco/test/jacocoTestReport.xml',
];
const REPORT_NAME = /^(lcov\.info|coverage\.info|.*\.lcov|jacoco[\w-]*\.xml)$/i;
const LARGEST_REPORT = 200_000_000;
const XML_CHUNK = 200_000;

/** The figures of the lcov and JaCoCo reports in a workspace. Where two know a file, the better figure counts. */
export async function readCoverage(
  root: string,
  { files, skipped, projects }: Codebase,
): Promise<{ reports: CoverageReport[]; byFile: Map<string, FileCoverage> }> {
  const candidates = new Set([
    ...[...projects.folders].flatMap((folder) => USUAL_PLACES.map((place) => inFolder(folder, place))),
    ...[...files.keys(), ...skipped].filter((path) => REPORT_NAME.test(nameOf(path))),
  ]);
  const byName = new Map<string, string[]>();
  for (const path of files.keys()) addTo(byName, nameOf(path), path);
  const reports: CoverageReport[] = [];
  const byFile = new Map<string, FileCoverage>();
  for (const report of candidates) {
    const file = join(root, report);
    const stats = statOf(file);
    if (!stats?.isFile() || !isInside(realpathSync.native(file), root)) continue;
    const text = stats.size <= LARGEST_REPORT ? textOrNothing(file) : '';
    let count = 0;
    for (const figures of await (report.endsWith('.xml') ? jacocoFigures(text) : lcovFigures(text))) {
      const path = fileMeant(figures.path, byName.get(nameOf(figures.path)) ?? [], report);
      if (path === undefined || figures.lines === 0) continue;
      count++;
      if (figures.covered > (byFile.get(path)?.covered ?? -1)) byFile.set(path, { ...figures, path, report });
    }
    reports.push({ path: report, modified: stats.mtime.toISOString(), files: count });
  }
  return { reports, byFile };
}

/** A report names a file from its project, from its package, or in full on the machine that ran the tests. */
function fileMeant(written: string, namesakes: string[], report: string): string | undefined {
  const inFull = namesakes.filter((path) => written.endsWith(`/${path}`)).sort((a, b) => b.length - a.length);
  const shorter = namesakes.filter((path) => `/${path}`.endsWith(`/${written}`)).sort((a, b) => a.length - b.length);
  return nearestTo(folderOf(report) || report, shorter) ?? inFull[0];
}

async function lcovFigures(text: string): Promise<Figures[]> {
  const all: Figures[] = [];
  for (const record of text.split('\nend_of_record')) {
    await yieldToEventLoop();
    const path = /^SF:(.+)$/m
      .exec(record)?.[1]
      ?.trim()
      .replaceAll('\\', '/')
      .replace(/^(\.\.?\/)+/, '');
    const hits = [...record.matchAll(/^DA:\d+,(\d+)/gm)].map(([, count]) => Number(count));
    const lines = Number(/^LF:(\d+)/m.exec(record)?.[1] ?? hits.length);
    const covered = Number(/^LH:(\d+)/m.exec(record)?.[1] ?? hits.filter((count) => count > 0).length);
    if (path) all.push({ path, lines, covered });
  }
  return all;
}

async function jacocoFigures(text: string): Promise<Figures[]> {
  const all: Figures[] = [];
  let folder = '';
  let path: string | undefined;
  const onopentag = (tag: string, { name = '', type, missed, covered }: Record<string, string>): void => {
    if (tag === 'package') folder = name;
    if (tag === 'sourcefile') path = inFolder(folder, name);
    if (tag === 'counter' && type === 'LINE' && path)
      all.push({ path, lines: Number(missed) + Number(covered), covered: Number(covered) });
  };
  const onclosetag = (tag: string): void => {
    if (tag === 'sourcefile') path = undefined;
  };
  const parser = new Parser({ onopentag, onclosetag }, { xmlMode: true });
  for (let at = 0; at < text.length; at += XML_CHUNK) {
    await yieldToEventLoop();
    parser.write(text.slice(at, at + XML_CHUNK));
  }
  return all;
}

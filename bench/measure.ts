import { cpus } from 'node:os';

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);
export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export const percent = (shares: boolean[]): string =>
  shares.length > 0 ? `${Math.round(100 * mean(shares.map(Number)))}%` : '';

/** Milliseconds that `work` takes. */
export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Prints a Markdown table under a heading. */
export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]): string => `| ${cells.join(' | ')} |`;
  console.log([`\n### ${title}\n`, line(header), line(header.map(() => '---')), ...rows.map(line)].join('\n'));
}

export function printHeading(title: string): void {
  console.log(`\n## ${title}\n\nNode ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
}

export const verdict = (met: boolean): string => (met ? 'met' : 'MISSED');

/** Milliseconds of CPU, which a busy machine distorts less than elapsed time. */
export async function cpuTime(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

import type { HarvestReport } from '../../../knowledge/model/harvest-report.ts';
import { vectorShortfall } from '../../../knowledge/model/status.ts';
import { describeProgress } from '../../../platform/job.ts';
import type { VectorStatus } from '../../../search/vectors/status.ts';
import type { Status } from './api.ts';
import { type Child, html } from './dom.ts';
import { countOf, dateAndTime, number, percent } from './format.ts';
import { badge, isolated, withCode } from './widgets.ts';

const COUNTS = ['added', 'updated', 'unchanged', 'removed', 'skipped', 'failed'] as const;

const note = (...text: Child[]): HTMLElement => html('p', { class: 'muted small' }, ...text);
const term = (name: string, ...description: Child[]): HTMLElement =>
  html('div', {}, html('dt', {}, name), html('dd', {}, ...description));

export function changesOf(report: HarvestReport): string {
  const counted = COUNTS.filter((name) => report[name] > 0).map((name) => `${number(report[name])} ${name}`);
  return counted.join(', ') || 'no pages';
}

function harvestState({ running, progress, last }: Status['harvest']): Child[] {
  if (running) {
    const extent = progress?.total ? { value: progress.done, max: progress.total } : undefined;
    return [
      badge('Running', 'docs'),
      html('progress', { 'aria-label': 'Harvest', ...extent }),
      note(progress ? describeProgress(progress) : 'In another process'),
    ];
  }
  if (!last) return ['None yet'];
  const { report, finishedAt, error } = last;
  const when = ` ${dateAndTime(finishedAt)}`;
  if (!report) return [badge('Failed', 'quality weak'), when, note(...withCode(error ?? ''))];
  return [
    report.complete ? badge('Finished', 'quality strong') : badge('Incomplete', 'quality partial'),
    when,
    note(changesOf(report), report.kept > 0 && `; ${countOf(report.kept, 'page')} gone from the source, but kept`),
    note('From ', isolated(report.from)),
  ];
}

function schedule({ nextAt, intervalDays }: Status['harvest']): string {
  if (nextAt === null) return 'Automatic harvests are off';
  return `${Date.parse(nextAt) > Date.now() ? dateAndTime(nextAt) : 'Due now'}, then every ${countOf(intervalDays, 'day')}`;
}

function vectorState(vectors: VectorStatus): Child[] {
  const { model, embedded, total } = vectors;
  const shortfall = vectorShortfall(vectors);
  if (model === null || total === 0) return withCode(shortfall ?? 'No passages yet');
  return [
    `${number(embedded)} of ${countOf(total, 'passage')} (${percent(embedded, total)})`,
    html('progress', { value: embedded, max: total, 'aria-label': 'Passages with a vector' }),
    note(...withCode(shortfall ?? model)),
  ];
}

export function stateView(status: Status): HTMLElement[] {
  const { pages, practices, learned, stale, passages, mendixVersions, harvest, vectors, store } = status;
  const counts = Object.entries({ Pages: pages, Practices: practices, Learned: learned, Stale: stale });
  return [
    html('dl', { class: 'counts' }, ...counts.map(([name, count]) => term(name, number(count)))),
    html(
      'dl',
      { class: 'terms' },
      term('Harvest', ...harvestState(harvest)),
      term('Next', schedule(harvest)),
      mendixVersions.length > 0 && term('Versions', `Mendix ${mendixVersions.join(', ')}`),
      term('Keywords', countOf(passages, 'passage')),
      term('Vectors', ...vectorState(vectors)),
      term('Store', store),
    ),
  ];
}

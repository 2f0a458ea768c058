import type { Analytics, QuestionFigures } from '../../../knowledge/usage/analytics.ts';
import { html } from './dom.ts';
import { capitalized, duration, number, shortDay } from './format.ts';
import { QUALITIES } from './usage-charts.ts';

const COLUMNS = ['Day (UTC)', 'Queries', ...QUALITIES.map(capitalized), 'Median', '95th percentile'];

function row(name: string, { questions, quality, latencyMs }: QuestionFigures): HTMLElement {
  const counts = [questions, ...QUALITIES.map((label) => quality[label])].map(number);
  const times = latencyMs ? [latencyMs.p50, latencyMs.p95].map(duration) : ['–', '–'];
  return html(
    'tr',
    {},
    html('th', { scope: 'row' }, name),
    ...[...counts, ...times].map((cell) => html('td', {}, cell)),
  );
}

export function usageTable({ days, total }: Analytics): HTMLElement {
  const active = days.filter(({ questions }) => questions > 0).toReversed();
  const table = html(
    'table',
    { class: 'numbers' },
    html('caption', {}, 'Days with queries, the latest first'),
    html('thead', {}, html('tr', {}, ...COLUMNS.map((name) => html('th', { scope: 'col' }, name)))),
    html('tbody', {}, ...active.map((figures) => row(shortDay(figures.day), figures))),
    html('tfoot', {}, row('Total', total)),
  );
  return html('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': 'Usage by day' }, table);
}

import type { Analytics } from '../../../knowledge/usage/analytics.ts';
import { api } from './api.ts';
import { byId, fill, part } from './dom.ts';
import { loader } from './feedback.ts';
import { showGaps } from './gaps.ts';
import { usageCharts } from './usage-charts.ts';
import { usageTable } from './usage-table.ts';

const period = byId('period', HTMLSelectElement);
const charts = part('charts');

export const loadUsage = loader({
  content: charts,
  problem: part('usage-problem'),
  load: (): Promise<Analytics> => api.analytics(Number(period.value)),
  show(analytics: Analytics): void {
    fill(charts, ...usageCharts(analytics));
    fill(part('usage-rows'), usageTable(analytics));
    part('usage-table').hidden = analytics.total.questions === 0;
    showGaps(analytics);
  },
});

export function setUpUsage(): void {
  period.addEventListener('change', loadUsage);
}

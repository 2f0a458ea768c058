import type { VNode } from 'preact';
import type { AnswerQuality } from '../../../../knowledge/model/quality.ts';
import type { Analytics } from '../../../../knowledge/usage/analytics.ts';
import { Empty } from '../ui/basics.tsx';
import { capitalized, duration, number, percent } from '../ui/format.ts';
import { type Chart, Plot } from './chart.tsx';

export const QUALITIES: AnswerQuality[] = ['strong', 'good', 'partial', 'weak', 'none'];

interface Measure {
  title: string;
  /** Absent when there is nothing to work it out from. */
  figure: string | undefined;
  caption: string;
  chart: Omit<Chart, 'days'>;
}

const queries = ({ days, total }: Analytics): Measure => ({
  title: 'Queries',
  figure: number(total.questions),
  caption: `in ${days.length} days`,
  chart: {
    shape: 'stacked bars',
    description: 'Queries by day',
    series: [{ name: 'Queries a day (UTC)', tone: 'accent', values: days.map(({ questions }) => questions) }],
    format: number,
  },
});

const answerQuality = ({ days, total }: Analytics): Measure => ({
  title: 'Answer quality',
  figure: total.questions > 0 ? percent(total.quality.strong + total.quality.good, total.questions) : undefined,
  caption: 'good or strong',
  chart: {
    shape: 'stacked bars',
    description: 'Share of each answer quality by day',
    series: QUALITIES.map((label) => ({
      name: capitalized(label),
      tone: label,
      values: days.map(({ questions, quality }) => (questions > 0 ? (100 * quality[label]) / questions : undefined)),
    })),
    top: 100,
    format: (value: number): string => `${Math.round(value)}%`,
  },
});

const latency = ({ days, total: { latencyMs } }: Analytics): Measure => ({
  title: 'Latency',
  figure: latencyMs ? duration(latencyMs.p50) : undefined,
  caption: latencyMs ? `median, ${duration(latencyMs.p95)} at p95` : '',
  chart: {
    shape: 'lines',
    description: 'Median and 95th percentile latency by day',
    series: [
      { name: 'Median', tone: 'accent', values: days.map((day) => day.latencyMs?.p50) },
      { name: '95th percentile', tone: 'slow', values: days.map((day) => day.latencyMs?.p95) },
    ],
    format: duration,
  },
});

export function UsageCharts(analytics: Analytics): VNode[] {
  const days = analytics.days.map(({ day }) => day);
  return [queries, answerQuality, latency].map((measureOf) => {
    const { title, figure, caption, chart } = measureOf(analytics);
    return (
      <div class="card">
        <h3>{title}</h3>
        <p class="figure">
          <strong>{figure ?? '–'}</strong>
          {figure && ` ${caption}`}
        </p>
        {analytics.total.questions > 0 ? <Plot {...chart} days={days} /> : <Empty title="No queries in this period" />}
      </div>
    );
  });
}

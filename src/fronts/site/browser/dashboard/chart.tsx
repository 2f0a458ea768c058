import type { VNode } from 'preact';
import { shortDay } from '../ui/format.ts';

export interface Series {
  name: string;
  /** The class that colours it. */
  tone: string;
  /** One for each day; undefined where nothing was measured. */
  values: (number | undefined)[];
}

export interface Chart {
  shape: 'stacked bars' | 'lines';
  description: string;
  days: string[];
  series: Series[];
  /** The top of the scale; by default a round number above the values. */
  top?: number;
  format(value: number): string;
}

// Positions are percentages, so a chart fits any width while its labels keep their size.
const share = (fraction: number): string => `${(100 * fraction).toFixed(3)}%`;
const BAR_WIDTH = 0.7;

/** Even, so that the line halfway up is at a whole number too. */
function roundAbove(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  const tops = [1, 2, 3, 4, 6, 8, 10].map((step) => step * unit);
  return tops.find((top) => top >= value && top % 2 === 0) ?? 10 * unit;
}

const sumOn = (day: number, series: Series[]): number =>
  series.reduce((sum, { values }) => sum + (values[day] ?? 0), 0);

function bars({ days, series }: Chart, top: number): VNode[] {
  return series.flatMap(({ tone, values }, layer) =>
    values.flatMap((value, day) =>
      value ? (
        <rect
          class={`mark ${tone}`}
          x={share((day + (1 - BAR_WIDTH) / 2) / days.length)}
          y={share(1 - sumOn(day, series.slice(0, layer + 1)) / top)}
          width={share(BAR_WIDTH / days.length)}
          height={share(value / top)}
        />
      ) : (
        []
      ),
    ),
  );
}

/** A day without a value breaks the line: nothing is drawn that was not measured. */
function lines({ days, series }: Chart, top: number): VNode[] {
  const x = (day: number): string => share((day + 0.5) / days.length);
  const y = (value: number): string => share(1 - value / top);
  return series.flatMap(({ tone, values }) =>
    values.flatMap((value, day) => {
      if (value === undefined) return [];
      const dot = <circle class={`mark ${tone}`} cx={x(day)} cy={y(value)} r={days.length > 7 ? 2 : 4} />;
      const before = values[day - 1];
      if (before === undefined) return [dot];
      return [<line class={`mark ${tone}`} x1={x(day - 1)} y1={y(before)} x2={x(day)} y2={y(value)} />, dot];
    }),
  );
}

function axes({ days, format }: Chart, top: number): VNode[] {
  const levels = [0, 0.5, 1].flatMap((level) => [
    <line class="grid" x1={0} x2="100%" y1={share(1 - level)} y2={share(1 - level)} />,
    <text x={-8} y={share(1 - level)} dy={4} text-anchor="end">
      {format(level * top)}
    </text>,
  ]);
  const labels = [0, Math.floor(days.length / 2), days.length - 1].map((day) => (
    <text x={share((day + 0.5) / days.length)} y="100%" dy={18} text-anchor="middle">
      {shortDay(days[day] ?? '')}
    </text>
  ));
  return [...levels, ...labels];
}

function tooltips({ days, series, format }: Chart): VNode[] {
  return days.map((name, day) => {
    const figures = series.flatMap(({ name: label, values }) => {
      const value = values[day];
      return value === undefined ? [] : `${label}: ${format(value)}`;
    });
    return (
      <rect class="column" x={share(day / days.length)} width={share(1 / days.length)} height="100%">
        <title>{[shortDay(name), ...(figures.length > 0 ? figures : ['No questions'])].join('\n')}</title>
      </rect>
    );
  });
}

export function Plot(chart: Chart): VNode {
  const { shape, description, days, series } = chart;
  const heights = shape === 'lines' ? series.flatMap(({ values }) => values) : days.map((_, day) => sumOn(day, series));
  const top = chart.top ?? roundAbove(Math.max(...heights.map((height) => height ?? 0)));
  return (
    <>
      <div class="plot">
        <svg class="chart" role="img" aria-label={description}>
          {axes(chart, top)}
          {shape === 'lines' ? lines(chart, top) : bars(chart, top)}
          {tooltips(chart)}
        </svg>
      </div>
      <ul class="legend">
        {series.map(({ name, tone }) => (
          <li class={tone}>{name}</li>
        ))}
      </ul>
    </>
  );
}

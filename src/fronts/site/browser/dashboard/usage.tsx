import type { VNode } from 'preact';
import type { Analytics, QuestionFigures } from '../../../../knowledge/usage/analytics.ts';
import { Problem } from '../ui/basics.tsx';
import { capitalized, duration, number, shortDay } from '../ui/format.ts';
import type { Loaded } from '../ui/hooks.ts';
import { TableScroll } from '../ui/table.tsx';
import { QUALITIES, UsageCharts } from './usage-charts.tsx';

const PERIODS = [7, 30, 90];
const COLUMNS = ['Day (UTC)', 'Queries', ...QUALITIES.map(capitalized), 'Median', '95th percentile'];

export function Usage({
  loaded,
  days,
  setDays,
}: {
  loaded: Loaded<Analytics>;
  days: number;
  setDays(days: number): void;
}): VNode {
  const { data, error, reload } = loaded;
  return (
    <section>
      <div class="heading">
        <h2>Usage</h2>
        <select aria-label="Period" value={days} onChange={(event): void => setDays(Number(event.currentTarget.value))}>
          {PERIODS.map((period) => (
            <option value={period}>Last {period} days</option>
          ))}
        </select>
      </div>
      <Problem error={error} retry={reload} />
      <div class="charts">{data && <UsageCharts {...data} />}</div>
      {data && data.total.questions > 0 && (
        <details class="disclosure">
          <summary>Show as a table</summary>
          <div class="card">
            <UsageTable {...data} />
          </div>
        </details>
      )}
    </section>
  );
}

function row(name: string, { questions, quality, latencyMs }: QuestionFigures): VNode {
  const counts = [questions, ...QUALITIES.map((label) => quality[label])].map(number);
  const times = latencyMs ? [latencyMs.p50, latencyMs.p95].map(duration) : ['–', '–'];
  return (
    <tr>
      <th scope="row">{name}</th>
      {[...counts, ...times].map((cell) => (
        <td>{cell}</td>
      ))}
    </tr>
  );
}

function UsageTable({ days, total }: Analytics): VNode {
  const active = days.filter(({ questions }) => questions > 0).toReversed();
  return (
    <TableScroll label="Usage by day">
      <table class="numbers">
        <caption>Days with queries, the latest first</caption>
        <thead>
          <tr>
            {COLUMNS.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>{active.map((figures) => row(shortDay(figures.day), figures))}</tbody>
        <tfoot>{row('Total', total)}</tfoot>
      </table>
    </TableScroll>
  );
}

import type { ComponentChildren, VNode } from 'preact';
import type { HarvestReport } from '../../../../knowledge/model/harvest-report.ts';
import { vectorShortfall } from '../../../../knowledge/model/status.ts';
import { describeProgress } from '../../../../platform/job.ts';
import type { VectorStatus } from '../../../../search/vectors/status.ts';
import { Badge, Term, Terms, withCode } from '../ui/basics.tsx';
import { countOf, dateAndTime, number, percent } from '../ui/format.ts';
import type { Status } from './api.ts';
import { labelled } from './article.tsx';

const COUNTS = ['added', 'updated', 'unchanged', 'removed', 'skipped', 'failed'] as const;

const note = (...text: ComponentChildren[]): VNode => <p class="muted small">{text}</p>;

export function changesOf(report: HarvestReport): string {
  const counted = COUNTS.filter((name) => report[name] > 0).map((name) => `${number(report[name])} ${name}`);
  return counted.join(', ') || 'no pages';
}

function harvestState({ running, progress, last }: Status['harvest']): ComponentChildren[] {
  if (running) {
    return [
      <Badge tone="docs">Running</Badge>,
      progress?.total ? <progress aria-label="Harvest" value={progress.done} max={progress.total} /> : null,
      note(progress ? describeProgress(progress) : 'In another process'),
    ];
  }
  if (!last) return ['None yet'];
  const { report, finishedAt, error } = last;
  const when = ` ${dateAndTime(finishedAt)}`;
  if (!report) return [<Badge tone="quality weak">Failed</Badge>, when, note(withCode(error ?? ''))];
  return [
    report.complete ? <Badge tone="quality strong">Finished</Badge> : <Badge tone="quality partial">Incomplete</Badge>,
    when,
    note(changesOf(report), report.kept > 0 && `; ${countOf(report.kept, 'page')} gone from the source, but kept`),
    note(labelled('From', report.from)),
  ];
}

function schedule({ nextAt, intervalDays }: Status['harvest']): string {
  if (nextAt === null) return 'Automatic harvests are off';
  return `${Date.parse(nextAt) > Date.now() ? dateAndTime(nextAt) : 'Due now'}, then every ${countOf(intervalDays, 'day')}`;
}

function vectorState(vectors: VectorStatus): ComponentChildren[] {
  const { model, embedded, total } = vectors;
  const shortfall = vectorShortfall(vectors);
  if (model === null || total === 0) return withCode(shortfall ?? 'No passages yet');
  return [
    `${number(embedded)} of ${countOf(total, 'passage')} (${percent(embedded, total)})`,
    <progress value={embedded} max={total} aria-label="Passages with a vector" />,
    note(withCode(shortfall ?? model)),
  ];
}

export function StateView(status: Status): VNode {
  const { pages, practices, learned, stale, passages, mendixVersions, harvest, vectors, store } = status;
  const { problems = [], problemCount = 0 } = harvest.last?.report ?? {};
  return (
    <>
      <dl class="counts">
        {Object.entries({ Pages: pages, Practices: practices, Learned: learned, Stale: stale }).map(([name, count]) => (
          <Term name={name}>{number(count)}</Term>
        ))}
      </dl>
      <Terms>
        <Term name="Harvest">{harvestState(harvest)}</Term>
        <Term name="Next">{schedule(harvest)}</Term>
        {mendixVersions.length > 0 && <Term name="Versions">Mendix {mendixVersions.join(', ')}</Term>}
        <Term name="Keywords">{countOf(passages, 'passage')}</Term>
        <Term name="Vectors">{vectorState(vectors)}</Term>
        <Term name="Store">{store}</Term>
      </Terms>
      {problemCount > 0 && (
        <details class="disclosure">
          <summary>
            {countOf(problemCount, 'problem')} in the last harvest
            {problems.length < problemCount && `, the first ${problems.length}`}
          </summary>
          <ul class="rows small">
            {problems.map(({ where, what }) => (
              <li>
                <code>
                  <bdi>{where}</bdi>
                </code>{' '}
                <bdi>{what}</bdi>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

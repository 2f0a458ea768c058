import type { VNode } from 'preact';
import type { ReviewView } from '../../../../../operations/explorer/views.ts';
import { Card, Empty } from '../../ui/basics.tsx';
import { capitalized, countOf } from '../../ui/format.ts';
import { Findings, ScoreTiles } from '../findings.tsx';
import { Gaps, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { amend, pageHref, type Route } from '../route.ts';
import { useView } from '../source.ts';

export function ReviewPage({ route }: { route: Route }): VNode {
  return (
    <>
      <PageHeading title="Review">
        Security, correctness, performance and upkeep, the gravest findings first.
      </PageHeading>
      <View loaded={useView({ view: 'review' })} doing="Reviewing the app…">
        {(view): VNode => <Review {...view} params={route.params} />}
      </View>
    </>
  );
}

function Review({ groups, notes, incomplete, params, ...scores }: ReviewView & Pick<Route, 'params'>): VNode {
  const { category = '', filter = '' } = params;
  const choose = (changed: Route['params']): void => amend(pageHref('review', { ...params, ...changed }));
  const matches = (text: string): boolean => text.toLowerCase().includes(filter.trim().toLowerCase());
  const shown = groups
    .filter((group) => !category || group.category === category)
    .map((group) => ({
      ...group,
      findings: group.findings.filter(({ target, message }) =>
        matches(`${group.rule} ${group.title} ${target?.name} ${message}`),
      ),
    }))
    .filter(({ findings }) => findings.length > 0);
  const filters = (
    <div class="row">
      <input
        type="search"
        aria-label="Filter findings"
        placeholder="Filter by name or text"
        value={filter}
        onInput={(event): void => choose({ filter: event.currentTarget.value })}
      />
      <select
        aria-label="Category"
        value={category}
        onChange={(event): void => choose({ category: event.currentTarget.value })}
      >
        <option value="">All categories</option>
        {[...new Set(groups.map((group) => group.category))].map((each) => (
          <option value={each}>{capitalized(each)}</option>
        ))}
      </select>
    </div>
  );
  return (
    <>
      <Gaps gaps={incomplete} />
      {scores.score === null && incomplete.length > 0 && (
        <p class="muted small">An app that was read in part gets no score.</p>
      )}
      <ScoreTiles {...scores} />
      <Card title={countOf(shown.flatMap(({ findings }) => findings).length, 'finding')} aside={filters}>
        {shown.length > 0 ? <Findings groups={shown} /> : <Empty title="No findings" />}
      </Card>
      {notes.length > 0 && <p class="muted small">{notes.join(' ')}</p>}
    </>
  );
}

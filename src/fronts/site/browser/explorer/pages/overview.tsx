import type { VNode } from 'preact';
import type { AppView, OverviewView } from '../../../../../operations/explorer/views.ts';
import { Badge, Button, Card } from '../../ui/basics.tsx';
import { number } from '../../ui/format.ts';
import { Blocks } from '../blocks.tsx';
import { Gaps, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { pageHref } from '../route.ts';
import { useView } from '../source.ts';

export function OverviewPage({ app }: { app: AppView }): VNode {
  const overview = useView({ view: 'overview' });
  const level = overview.data?.data.securityLevel;
  const badges = (
    <>
      <Badge tone="accent">Mendix {app.mendixVersion}</Badge>
      {level && <Badge tone={level === 'production' ? 'strong' : 'warning'}>Security: {level}</Badge>}
    </>
  );
  return (
    <>
      <PageHeading title={app.name} aside={badges} />
      <Gaps gaps={app.incomplete} />
      <View loaded={overview} doing="Reading the whole app…">
        {(view): VNode => <Overview {...view} />}
      </View>
    </>
  );
}

function jumpTo(id: string): void {
  document.getElementById(id)?.scrollIntoView();
  document.getElementById(`${id}-heading`)?.focus({ preventScroll: true });
}

function Overview({ score, counts, sections }: OverviewView): VNode {
  return (
    <>
      <dl class="tiles">
        {counts.map(({ label, own, all }) => (
          <div>
            <dt>{label}</dt>
            <dd>
              {number(own)} {all > own && <small>+{number(all - own)} Marketplace</small>}
            </dd>
          </div>
        ))}
        {score !== null && (
          <div>
            <dt>
              <a href={pageHref('review')}>Review score</a>
            </dt>
            <dd>
              {score} <small>of 100</small>
            </dd>
          </div>
        )}
      </dl>
      <nav class="chips" aria-label="On this page">
        {sections.map(({ id, title }) => (
          <Button onClick={(): void => jumpTo(id)}>{title}</Button>
        ))}
      </nav>
      {sections.map(({ id, title, blocks }) => (
        <Card key={id} id={id} title={title}>
          <Blocks blocks={blocks} label={title} />
        </Card>
      ))}
    </>
  );
}

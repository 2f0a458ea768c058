import type { VNode } from 'preact';
import type { ModuleLinks } from '../../../../../app/rules/review/facts/modules.ts';
import { Badge, Card, Facts } from '../../ui/basics.tsx';
import { countOf } from '../../ui/format.ts';
import { Table } from '../../ui/table.tsx';
import { Canvas } from '../canvas.tsx';
import { IconLink, Link, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { amend, pageHref, type Route } from '../route.ts';
import { useView } from '../source.ts';
import { Inspector } from '../workbench.tsx';

type Dependency = ModuleLinks['uses'][number];

const usersOf = (name: string, modules: ModuleLinks[]): Dependency[] =>
  modules.flatMap((user) =>
    user.uses.filter(({ module }) => module === name).map((use) => ({ ...use, module: user.name })),
  );

export function ModulesPage({ route: { params } }: { route: Route }): VNode {
  return (
    <>
      <PageHeading title="Module dependencies">
        The app's own modules, and those that they use. An arrow points at the module that is used.
      </PageHeading>
      <View loaded={useView({ view: 'modules' })} doing="Reading the whole app…">
        {({ picture, modules }): VNode => {
          const selected = modules.find(({ name }) => name === params.at);
          return (
            <>
              <div class="workbench wide">
                <Canvas
                  picture={picture}
                  label="Picture of the modules"
                  selected={params.at}
                  onSelect={(at): void => amend(pageHref('modules', { at }))}
                />
                <Inspector hint="a module">
                  {selected && (
                    <>
                      <h2>
                        <IconLink kind="module" name={selected.name} />
                      </h2>
                      <Dependencies title="Uses" list={selected.uses} />
                      <Dependencies title="Used by" list={usersOf(selected.name, modules)} />
                    </>
                  )}
                </Inspector>
              </div>
              <Card title="As a table">
                <Table
                  label="Module dependencies"
                  columns={['Module', 'Uses', 'Used by']}
                  rows={modules.map(({ name, uses }) => [
                    <Link kind="module" name={name} />,
                    names(uses),
                    names(usersOf(name, modules)),
                  ])}
                />
              </Card>
            </>
          );
        }}
      </View>
    </>
  );
}

function names(list: Dependency[]): VNode[] {
  return list.map(({ module, inCycle }, index) => (
    <>
      {index > 0 && ', '}
      <Link kind="module" name={module} />
      {inCycle && ' (in a cycle)'}
    </>
  ));
}

function Dependencies({ title, list }: { title: string; list: Dependency[] }): VNode | null {
  if (list.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul class="rows tight">
        {list.map(({ module, references, inCycle }) => (
          <li>
            <Link kind="module" name={module} />
            <Facts lead={inCycle ? <Badge tone="error">Cycle</Badge> : undefined}>
              {countOf(references, 'reference')}
            </Facts>
          </li>
        ))}
      </ul>
    </div>
  );
}

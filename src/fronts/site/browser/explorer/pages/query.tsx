import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Cell } from '../../../../../platform/csv.ts';
import { Card, Empty } from '../../ui/basics.tsx';
import { countOf, number } from '../../ui/format.ts';
import { onSubmit } from '../../ui/hooks.ts';
import { Table } from '../../ui/table.tsx';
import { Gaps, Link, LinksContext, linked, own, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { go, pageHref, type Route } from '../route.ts';
import { useView } from '../source.ts';

const FIRST_ROWS = 100;

function runOnCtrlEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
    (event.target as HTMLTextAreaElement).form?.requestSubmit();
}

export function QueryPage({ route: { params, entry } }: { route: Route }): VNode {
  const { sql = '' } = params;
  return (
    <>
      <PageHeading title="Query">
        Ask about all elements at once, with one SQLite SELECT on the app's catalog.
      </PageHeading>
      <form class="card stack" onSubmit={onSubmit((fields) => go(pageHref('query', fields)))}>
        <textarea
          name="sql"
          class="sql"
          rows={4}
          aria-label="SQL"
          spellcheck={false}
          placeholder="SELECT flow, method, url FROM calls_out"
          key={entry}
          defaultValue={sql}
          onKeyDown={runOnCtrlEnter}
        />
        <div class="row">
          <button type="submit" class="primary">
            Run
          </button>
          <span class="muted small">
            <kbd>Ctrl</kbd> + <kbd>Enter</kbd>
          </span>
        </div>
      </form>
      {sql.trim() && <Rows sql={sql} entry={entry} />}
      <View loaded={useView({ view: 'query', sql: '' })}>
        {({ rows, examples = {} }): VNode => (
          <>
            <Card title="Examples">
              <ul class="rows tight">
                {Object.entries(examples).map(([question, statement]) => (
                  <li>
                    <a class="name" href={pageHref('query', { sql: statement })}>
                      {question}
                    </a>
                  </li>
                ))}
              </ul>
            </Card>
            <Card title="Tables">
              <Table
                label="Tables"
                columns={['Table', 'Columns', 'Note']}
                rows={rows.map(([table, columns, note]) => [<strong>{table}</strong>, <code>{columns}</code>, note])}
              />
            </Card>
          </>
        )}
      </View>
    </>
  );
}

function Rows({ sql, entry }: { sql: string; entry: number }): VNode {
  return (
    <View loaded={useView({ view: 'query', sql }, entry)} doing="Running…">
      {({ columns, rows, total, incomplete }): VNode => (
        <Card id="rows" title={countOf(total, 'row')}>
          <Gaps gaps={incomplete} />
          {total > rows.length && (
            <p class="notice">
              These are the first {number(rows.length)}. <code>mxpert query --format csv</code> gives all.
            </p>
          )}
          {total === 0 ? (
            <Empty title="Nothing matches" />
          ) : (
            <Table
              label="Rows"
              columns={columns}
              first={FIRST_ROWS}
              rows={rows.map((row) => row.map((value) => <Value value={value} />))}
            />
          )}
        </Card>
      )}
    </View>
  );
}

function Value({ value }: { value: Cell }): ComponentChildren {
  const links = useContext(LinksContext);
  if (typeof value !== 'string') return value ?? <span class="muted">NULL</span>;
  const [kind] = own(links, value) ?? [];
  return kind ? <Link kind={kind} name={value} /> : linked(value, links);
}

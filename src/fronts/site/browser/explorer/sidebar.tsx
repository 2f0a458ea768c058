import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { AppView } from '../../../../operations/explorer/views.ts';
import { Button } from '../ui/basics.tsx';
import { countOf } from '../ui/format.ts';
import { onSubmit } from '../ui/hooks.ts';
import { Icon, KindIcon } from '../ui/icons.tsx';
import { search } from './matching.ts';
import { View } from './names.tsx';
import type { Page } from './pages.ts';
import { hrefOf, pageHref, type Route } from './route.ts';
import { useView } from './source.ts';
import { Tree } from './tree.tsx';

const MATCHES_AT_ONCE = 50;

/** Up and down lead through the search box and the links, as through one list. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const all = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('input, a, button')];
  const stops = all.filter((each) => each.checkVisibility());
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  event.preventDefault();
}

export function Sidebar({ app, pages, route }: { app: AppView; pages: Record<string, Page>; route: Route }): VNode {
  const [query, setQuery] = useState('');
  const box = useRef<HTMLElement>(null);
  const openFirst = onSubmit(() => box.current?.querySelector<HTMLElement>('.matches a')?.click());
  return (
    <aside ref={box} class="sidebar" aria-label="Find" onKeyDown={moveFocus}>
      <search>
        <form class="finder" onSubmit={openFirst}>
          <Icon name="search" />
          <input
            id="find"
            type="search"
            dir="auto"
            autocomplete="off"
            maxLength={200}
            aria-label="Search names and texts"
            aria-keyshortcuts="/"
            placeholder="Search names and texts"
            value={query}
            onInput={(event): void => setQuery(event.currentTarget.value)}
          />
        </form>
      </search>
      <div class="sidebar-body">
        {query.trim() && <Matches query={query} />}
        <div hidden={query.trim() !== ''}>
          <nav aria-label="The whole app">
            {Object.entries(pages).map(([page, { title, icon }]) => (
              <a
                class="item"
                href={pageHref(page)}
                aria-current={!route.target && route.page === page ? 'page' : undefined}
              >
                <Icon name={icon} />
                <span>{title}</span>
              </a>
            ))}
          </nav>
          <Tree app={app} current={route.target} />
        </div>
      </div>
    </aside>
  );
}

function Matches({ query }: { query: string }): VNode {
  const [most, setMost] = useState(MATCHES_AT_ONCE);
  return (
    <View loaded={useView({ view: 'search' })}>
      {(index): VNode => {
        const matches = search(index, query);
        return (
          <div class="matches">
            <p role="status">{countOf(matches.length, 'match', 'matches')}</p>
            <ol>
              {matches.slice(0, most).map(({ kind, name, excerpt }) => (
                <li>
                  <a class="item" href={hrefOf({ kind, name })} title={name}>
                    <KindIcon kind={kind} />
                    <span>
                      {name.slice(name.indexOf('.') + 1)}
                      <small>{name.includes('.') ? `${kind} in ${name.split('.')[0]}` : kind}</small>
                      {excerpt && <q dir="auto">{excerpt}</q>}
                    </span>
                  </a>
                </li>
              ))}
            </ol>
            {matches.length > most && (
              <Button class="more" onClick={(): void => setMost(most * 4)}>
                Show more
              </Button>
            )}
          </div>
        );
      }}
    </View>
  );
}

// The entry of the explorer that a server serves.
import { render, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { StateView } from '../../../operations/explorer/live-views.ts';
import type { Reply } from '../../../operations/explorer/views.ts';
import { Explorer } from './explorer/explorer.tsx';
import { ChangesPage } from './explorer/pages/changes.tsx';
import { QueryPage } from './explorer/pages/query.tsx';
import { PAGES, type Page } from './explorer/pages.ts';
import { type Request, type Source, SourceContext } from './explorer/source.ts';
import { Awaited, Problem } from './ui/basics.tsx';
import { SignedIn, TopBar } from './ui/frame.tsx';
import { useLoad, usePolling } from './ui/hooks.ts';
import { request } from './ui/http.ts';

const POLL_MS = 2000;
/** A request may wait behind the review of a large app, or behind a comparison. */
const TIMEOUT_SECONDS = 300;

const LIVE_PAGES: Record<string, Page> = {
  ...PAGES,
  query: { title: 'Query', icon: 'query', Content: QueryPage },
  changes: { title: 'Changes', icon: 'commit', Content: ChangesPage },
};

const app = Number(new URLSearchParams(location.search).get('app'));
const load = <Data,>(asked: Request): Promise<Reply<Data>> =>
  request('explorer/view', { request: asked, app }, TIMEOUT_SECONDS);

function LiveExplorer(): VNode {
  const state = useLoad('state', () => load<StateView>({ view: 'state' }));
  const site = useLoad('site', () => request<{ apps: string[]; hasDashboard: boolean }>('explorer/site'));
  usePolling(state, POLL_MS);
  const revision = state.data?.data.revision;
  const source = useMemo((): Source => ({ load, revision, replies: new Map() }), [revision]);
  const { apps = [], hasDashboard } = site.data ?? {};
  const section = hasDashboard ? 'explorer' : undefined;
  const choice = apps.length > 1 && (
    <select
      aria-label="Workspace"
      value={app}
      onChange={(event): void => location.assign(`?app=${event.currentTarget.value}`)}
    >
      {apps.map((name, index) => (
        <option value={index}>{name}</option>
      ))}
    </select>
  );
  const problem = state.error instanceof Error ? state.error.message : undefined;
  // A poll that finds nothing new must not draw a large page again.
  const explorer = useMemo(() => {
    return (
      <SourceContext.Provider value={source}>
        <Explorer pages={LIVE_PAGES} section={section} notices={<Problem error={problem} />}>
          {choice}
        </Explorer>
      </SourceContext.Provider>
    );
  }, [source, site.data, problem]);
  if (revision) return explorer;
  return (
    <>
      <TopBar section={section}>{choice}</TopBar>
      <main class="centered">
        <Awaited loaded={{ ...state, isBusy: !state.error }} doing="Opening the app…">
          {(): null => null}
        </Awaited>
      </main>
    </>
  );
}

render(
  <SignedIn>
    <LiveExplorer />
  </SignedIn>,
  document.body,
);

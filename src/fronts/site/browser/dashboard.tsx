// The entry of the dashboard.
import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api } from './dashboard/api.ts';
import { type Dashboard, DashboardContext, usePlace } from './dashboard/context.ts';
import { Entries } from './dashboard/entries.tsx';
import { Gaps } from './dashboard/gaps.tsx';
import { Reader } from './dashboard/reader.tsx';
import { Search } from './dashboard/search.tsx';
import { State } from './dashboard/state.tsx';
import { Usage } from './dashboard/usage.tsx';
import { Awaited, Badge, Button } from './ui/basics.tsx';
import { SignedIn, TopBar } from './ui/frame.tsx';
import { useLoad, useTitle } from './ui/hooks.ts';

const ANNOUNCED_MS = 6000;
const DEFAULT_DAYS = 30;

function DashboardPage(): VNode {
  const [generation, setGeneration] = useState(0);
  const access = useLoad('access', api.canWrite, generation);
  const refresh = (): void => setGeneration((last) => last + 1);
  useTitle('Dashboard', 'mxpert');
  return (
    <>
      <TopBar section="dashboard">
        {access.data === false && <Badge>Read only</Badge>}
        <Button onClick={refresh}>Refresh</Button>
      </TopBar>
      <main class="centered stack">
        <h1 class="unseen">Dashboard</h1>
        <Awaited loaded={{ ...access, reload: refresh }}>
          {(canWrite): VNode => <Panels canWrite={canWrite} generation={generation} refresh={refresh} />}
        </Awaited>
      </main>
    </>
  );
}

function Panels({
  canWrite,
  generation,
  refresh,
}: Pick<Dashboard, 'canWrite' | 'generation'> & { refresh(): void }): VNode {
  const [{ question, reading }, go] = usePlace();
  const [days, setDays] = useState(DEFAULT_DAYS);
  const [message, announce] = useState('');
  const status = useLoad('status', api.status, generation);
  const analytics = useLoad('analytics', () => api.analytics(days), [days, generation]);
  useEffect(() => {
    const timer = setTimeout(() => message && announce(''), ANNOUNCED_MS);
    return (): void => clearTimeout(timer);
  }, [message]);
  const dashboard: Dashboard = {
    canWrite,
    generation,
    announce,
    changed(text: string): void {
      announce(text);
      refresh();
    },
    ask(asked): void {
      go({ question: { ...asked, askedAt: performance.timeOrigin + performance.now() } });
    },
    read(ref): void {
      go({ question, reading: { ref, depth: (reading?.depth ?? 0) + 1 } });
    },
  };
  return (
    <DashboardContext.Provider value={dashboard}>
      <Search question={question} majors={status.data?.mendixVersions ?? []} onAnswered={analytics.reload} />
      <Usage loaded={analytics} days={days} setDays={setDays} />
      <div class="pair">
        <Gaps analytics={analytics.data} />
        <State status={status} />
      </div>
      <Entries />
      {status.data && <p class="muted small">mxpert {status.data.version}</p>}
      {reading && <Reader address={reading.ref} depth={reading.depth} />}
      <div id="announcer" class="toast" role="status">
        {message && <p>{message}</p>}
      </div>
    </DashboardContext.Provider>
  );
}

render(
  <SignedIn>
    <DashboardPage />
  </SignedIn>,
  document.body,
);

import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { Button, Card, Problem } from '../ui/basics.tsx';
import { type Loaded, usePolling } from '../ui/hooks.ts';
import { RequestError } from '../ui/http.ts';
import { api, type Status } from './api.ts';
import { DashboardContext } from './context.ts';
import { changesOf, StateView } from './state-view.tsx';

const POLL_MS = 2000;

export function State({ status }: { status: Loaded<Status> }): VNode {
  const { canWrite, announce, changed, generation } = useContext(DashboardContext);
  const [harvesting, setHarvesting] = useState<{ isAsking?: boolean; error?: unknown }>({});
  const { harvest, vectors } = status.data ?? {};
  const wasUnanswered = harvesting.error instanceof RequestError && harvesting.error.status === 0;
  const isWatching = harvest?.running || vectors?.running || harvesting.isAsking || status.error || wasUnanswered;
  usePolling(status, isWatching ? POLL_MS : undefined);

  // Any reply shows that the server is back.
  useEffect(() => {
    if (wasUnanswered) setHarvesting({});
  }, [status.data]);
  // A refresh clears what an earlier harvest left.
  useEffect(() => setHarvesting(({ isAsking }) => ({ isAsking })), [generation]);

  const wasRunning = useRef(false);
  useEffect(() => {
    const report = harvest?.last?.report;
    if (wasRunning.current && !harvest?.running)
      changed(report ? `The harvest has ended: ${changesOf(report)}.` : 'The harvest failed.');
    // A harvest that ends while its request is open is told of by the reply.
    wasRunning.current = harvest?.running === true && !harvesting.isAsking;
  });

  const start = async (): Promise<void> => {
    setHarvesting({ isAsking: true });
    announce('The harvest has started.');
    try {
      const result = await api.harvest();
      setHarvesting({});
      if (!result.running) changed(`The harvest has ended: ${changesOf(result)}.`);
    } catch (error) {
      setHarvesting({ error });
      announce('The harvest failed.');
    }
    status.reload();
  };
  const button = canWrite && (
    <Button isUnavailable={harvest?.running || harvesting.isAsking} onClick={start}>
      Harvest now
    </Button>
  );
  return (
    <Card id="state" title="Harvest and index" aside={button}>
      <Problem error={harvesting.error ?? status.error} />
      {status.data && <StateView {...status.data} />}
    </Card>
  );
}

import type { VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Entry } from '../../../../knowledge/model/entry.ts';
import { Button, Card, Empty, Problem } from '../ui/basics.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { number } from '../ui/format.ts';
import { useLoad } from '../ui/hooks.ts';
import { api } from './api.ts';
import { DashboardContext } from './context.ts';
import { EntryItem } from './entry.tsx';

const PAGE_SIZE = 10;
const TYPING_PAUSE_MS = 250;

export function Entries(): VNode {
  const { canWrite, generation } = useContext(DashboardContext);
  const [typed, setTyped] = useState('');
  const [query, setQuery] = useState({ offset: 0, containing: '', stale: false });
  const [removing, setRemoving] = useState<Entry>();
  const load = async (): Promise<{ start: number; total: number; entries: Entry[] }> => {
    const page = await api.entries({ ...query, limit: PAGE_SIZE });
    if (page.entries.length > 0 || query.offset === 0) return { ...page, start: query.offset };
    // The last entry of the last page was removed.
    const start = PAGE_SIZE * Math.max(0, Math.ceil(page.total / PAGE_SIZE) - 1);
    return { ...(await api.entries({ ...query, offset: start, limit: PAGE_SIZE })), start };
  };
  const { data, error, reload } = useLoad('entries', load, [query, generation]);
  const { start = 0, total = 0, entries = [] } = data ?? {};
  const end = start + entries.length;
  useEffect(() => {
    const filter = (): void =>
      setQuery((last) => (last.containing === typed ? last : { ...last, offset: 0, containing: typed }));
    const timer = setTimeout(filter, TYPING_PAUSE_MS);
    return (): void => clearTimeout(timer);
  }, [typed]);

  const filters = (
    <div class="row">
      <input
        type="search"
        dir="auto"
        maxLength={200}
        autocomplete="off"
        aria-label="Filter entries"
        placeholder="Filter by text"
        onInput={(event): void => setTyped(event.currentTarget.value)}
      />
      <label class="row">
        <input
          type="checkbox"
          onChange={(event): void => setQuery({ ...query, offset: 0, stale: event.currentTarget.checked })}
        />{' '}
        Stale only
      </label>
    </div>
  );
  const whyEmpty =
    query.containing || query.stale ? (
      <Empty title="No entry matches the filter" />
    ) : (
      <Empty title="Nothing has been learned yet">
        Assistants add entries with add_to_knowledge_base or POST /learn.
      </Empty>
    );
  return (
    <Card id="entries" title="Learned entries" aside={filters}>
      <Problem error={error} retry={reload} />
      <ul class="rows" aria-label="Entries">
        {entries.map((entry) => (
          <EntryItem key={entry.id} entry={entry} remove={canWrite ? (): void => setRemoving(entry) : undefined} />
        ))}
      </ul>
      <div class="pager">
        <div id="entry-range" class="muted small" role="status">
          {data && (total > 0 ? `${number(start + 1)}–${number(end)} of ${number(total)}` : whyEmpty)}
        </div>
        {total > PAGE_SIZE && (
          <nav class="row" aria-label="Pages of entries">
            <Button isUnavailable={start === 0} onClick={(): void => setQuery({ ...query, offset: start - PAGE_SIZE })}>
              Newer
            </Button>
            <Button
              isUnavailable={end >= total}
              onClick={(): void => setQuery({ ...query, offset: start + PAGE_SIZE })}
            >
              Older
            </Button>
          </nav>
        )}
      </div>
      {removing && <Removal entry={removing} onClose={(): void => setRemoving(undefined)} />}
    </Card>
  );
}

function Removal({ entry, onClose }: { entry: Entry; onClose(): void }): VNode {
  const { changed } = useContext(DashboardContext);
  const submit = async (): Promise<void> => {
    const { title } = await api.forget(entry.id);
    onClose();
    // The marks isolate the title's direction from that of the line.
    changed(`Removed “\u2068${title}\u2069”.`);
    // The button that had the focus goes with its entry.
    setTimeout(() => document.getElementById('entries-heading')?.focus());
  };
  return (
    <FormDialog title="Remove this entry?" action="Remove for good" isDangerous submit={submit} onClose={onClose}>
      <p class="title" dir="auto">
        {entry.title}
      </p>
      <p class="muted">The entry and its history are removed for everyone. This cannot be undone.</p>
    </FormDialog>
  );
}

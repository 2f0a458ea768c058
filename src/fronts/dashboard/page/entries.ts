import { api, type EntryPage } from './api.ts';
import { byId, fill, part } from './dom.ts';
import { entryItem } from './entry.ts';
import { loader } from './feedback.ts';
import { number } from './format.ts';
import { emptyState, isUnavailable, setUnavailable } from './widgets.ts';

const PAGE_SIZE = 10;
const TYPING_PAUSE_MS = 250;

const containing = byId('containing', HTMLInputElement);
const stale = byId('stale', HTMLInputElement);
const list = part('entries');
const newer = part('newer');
const older = part('older');
let offset = 0;
let canRemove = false;

function whyEmpty(): HTMLElement {
  if (containing.value || stale.checked) return emptyState('No entry matches the filter');
  return emptyState(
    'Nothing has been learned yet',
    'Assistants add entries with add_to_knowledge_base or POST /learn.',
  );
}

export const loadEntries = loader({
  content: list,
  problem: part('entries-problem'),
  load: (): Promise<EntryPage> =>
    api.entries({ offset, limit: PAGE_SIZE, containing: containing.value || undefined, stale: stale.checked }),
  show({ total, entries }: EntryPage): void {
    // The last entry of the last page was removed.
    if (entries.length === 0 && offset > 0) {
      turnTo(PAGE_SIZE * Math.max(0, Math.ceil(total / PAGE_SIZE) - 1));
      return;
    }
    const open = [...list.querySelectorAll('details')].filter((item) => item.open).map(({ dataset }) => dataset.id);
    fill(list, ...entries.map((entry) => entryItem(entry, { canRemove, isOpen: open.includes(entry.id) })));
    const end = offset + entries.length;
    fill(part('entry-range'), total > 0 ? `${number(offset + 1)}–${number(end)} of ${number(total)}` : whyEmpty());
    part('entry-pages').hidden = total <= PAGE_SIZE;
    setUnavailable(newer, offset === 0);
    setUnavailable(older, end >= total);
  },
});

function turnTo(start: number): void {
  offset = Math.max(0, start);
  void loadEntries();
}

export function allowRemoval(allowed: boolean): void {
  canRemove = allowed;
}

export function setUpEntries(): void {
  let typing: number | undefined;
  containing.addEventListener('input', () => {
    window.clearTimeout(typing);
    typing = window.setTimeout(() => turnTo(0), TYPING_PAUSE_MS);
  });
  stale.addEventListener('change', () => turnTo(0));
  newer.addEventListener('click', () => isUnavailable(newer) || turnTo(offset - PAGE_SIZE));
  older.addEventListener('click', () => isUnavailable(older) || turnTo(offset + PAGE_SIZE));
}

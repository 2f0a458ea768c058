import { TokenNeeded } from './api.ts';
import { type Child, fill, html, part } from './dom.ts';
import { emit } from './events.ts';

const SHOWN_MS = 6000;
let hideTimer: number | undefined;

/** Shown for a moment, and read out by a screen reader. */
export function announce(...message: Child[]): void {
  const announcer = part('announcer');
  fill(announcer, html('p', {}, ...message));
  window.clearTimeout(hideTimer);
  hideTimer = window.setTimeout(() => fill(announcer), SHOWN_MS);
}

export function showProblem(place: HTMLElement, error: unknown): void {
  if (error instanceof TokenNeeded) emit('token-needed');
  else fill(place, html('p', { class: 'problem' }, error instanceof Error ? error.message : String(error)));
}

interface Panel<Data> {
  /** Marked as busy while it loads, and as outdated after a failure. */
  content: HTMLElement;
  problem: HTMLElement;
  load(): Promise<Data>;
  show(data: Data): void;
}

/** Loads and shows a panel. A reply that a later request has overtaken is dropped. */
export function loader<Data>({ content, problem, load, show }: Panel<Data>): () => Promise<void> {
  let latest = 0;
  return async (): Promise<void> => {
    const turn = ++latest;
    content.setAttribute('aria-busy', 'true');
    try {
      const data = await load();
      if (turn !== latest) return;
      fill(problem);
      content.classList.remove('outdated');
      show(data);
    } catch (error) {
      if (turn !== latest) return;
      content.classList.add('outdated');
      showProblem(problem, error);
    }
    if (turn === latest) content.removeAttribute('aria-busy');
  };
}

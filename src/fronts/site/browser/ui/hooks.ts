import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SERVER_ANSWERED, UnreachableError } from './http.ts';

export interface Loaded<Data> {
  data?: Data;
  error?: unknown;
  isBusy: boolean;
  reload(): void;
}

interface Outcome<Data> {
  subject: string;
  turn: string;
  data?: Data;
  error?: unknown;
}

/**
 * Loads when `subject` or `version` changes. The data of an earlier version stays until the new comes, but that of
 * another subject goes at once. A reply that a later request has overtaken is dropped. A load that could not reach the
 * server is repeated once another request has.
 */
export function useLoad<Data>(subject: string, load: () => Promise<Data>, version: unknown = ''): Loaded<Data> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<Data>>();
  const turn = JSON.stringify([subject, version, attempt]);
  // `turn` stands for all that `load` reads.
  useLayoutEffect(() => {
    let isLatest = true;
    load().then(
      (data) => isLatest && setOutcome({ subject, turn, data }),
      (error: unknown) =>
        isLatest &&
        setOutcome((last) => ({ subject, turn, error, data: last?.subject === subject ? last.data : undefined })),
    );
    return (): void => {
      isLatest = false;
    };
  }, [turn]);
  const { data, error } = outcome?.subject === subject ? outcome : ({} as Partial<Outcome<Data>>);
  const isBusy = outcome?.turn !== turn;
  const reload = (): void => setAttempt((count) => count + 1);
  useWindowEvent(SERVER_ANSWERED, () => {
    if (error instanceof UnreachableError && !isBusy) reload();
  });
  return { data, error, isBusy, reload };
}

/** Loads again after each reply, with a pause, while the tab is visible. */
export function usePolling({ isBusy, reload, data, error }: Loaded<unknown>, pauseMs: number | undefined): void {
  // Each new reply starts the next pause.
  useEffect(() => {
    if (isBusy || pauseMs === undefined) return undefined;
    const timer = setInterval(() => document.hidden || reload(), pauseMs);
    return (): void => clearInterval(timer);
  }, [isBusy, pauseMs, data, error]);
}

export function useWindowEvent<Happened extends Event>(name: string, listener: (event: Happened) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: Event): void => latest.current(event as Happened);
    addEventListener(name, listen);
    return (): void => removeEventListener(name, listen);
  }, [name]);
}

/** Runs on the key `/`, unless that is typed into a field. */
export function useSearchKey(focus: () => void): void {
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (event.key !== '/' || event.ctrlKey || event.metaKey || isTyping) return;
    event.preventDefault();
    focus();
  });
}

export function useTitle(...parts: (string | undefined)[]): void {
  const title = parts.filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);
}

/** Keeps the browser from sending a form itself. */
export function onSubmit(handle: (fields: Record<string, string>) => void): (event: Event) => void {
  return (event: Event): void => {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget as HTMLFormElement)];
    handle(Object.fromEntries(fields.map(([name, value]) => [name, String(value)])));
  };
}

const remembered = new Map<string, boolean>();

/** A switch that, if it has a name, is as the user left it when Back returns to the page. */
export function useSwitch(name: string | undefined, initial: boolean): [boolean, (isOn: boolean) => void] {
  const key = `${history.state?.entry} ${name}`;
  const [isOn, setOn] = useState(remembered.get(key) ?? initial);
  const set = (next: boolean): void => {
    if (name !== undefined) remembered.set(key, next);
    setOn(next);
  };
  return [isOn, set];
}

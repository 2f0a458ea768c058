import { createContext } from 'preact';
import { useState } from 'preact/hooks';
import { useWindowEvent } from '../ui/hooks.ts';
import type { Question } from './api.ts';

/** What Back returns to. It is in the history's state and not in the address, since a question may quote a secret. */
export interface Place {
  question?: Question & { askedAt: number };
  /** What the reader shows, and how many steps of the history it has taken. */
  reading?: { ref: string; depth: number };
}

export function usePlace(): [Place, (place: Place) => void] {
  const [place, setPlace] = useState<Place>(history.state ?? {});
  useWindowEvent('popstate', () => setPlace(history.state ?? {}));
  const go = (next: Place): void => {
    history.pushState(next, '');
    setPlace(next);
  };
  return [place, go];
}

/** What the panels of the dashboard share. */
export interface Dashboard {
  canWrite: boolean;
  /** Rises when the knowledge has changed, so that each panel loads again. */
  generation: number;
  /** Tells the user, and the other panels, of a change to the knowledge. */
  changed(message: string): void;
  announce(message: string): void;
  ask(question: Question): void;
  read(ref: string): void;
}

export const DashboardContext = createContext<Dashboard>(undefined as never);

/** What one part of the page tells the others. */
type PageEvent = 'asked' | 'knowledge-changed' | 'token-needed';

const events = new EventTarget();

export function emit(name: PageEvent): void {
  events.dispatchEvent(new Event(name));
}

export function on(name: PageEvent, listener: () => void): void {
  events.addEventListener(name, listener);
}

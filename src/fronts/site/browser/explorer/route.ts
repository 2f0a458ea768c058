// Addresses are in the fragment, so that they work from disk and below any proxy's prefix.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Target } from '../../../../operations/explorer/views.ts';
import { useWindowEvent } from '../ui/hooks.ts';

type Params = Record<string, string | undefined>;

export interface Route {
  /** A view of the whole app, unless there is a `target`. */
  page: string;
  target?: Target;
  params: Params;
  /** Tells one entry of the browser's history from another. */
  entry: number;
}

export function pageHref(page: string, params: Params = {}): string {
  const query = String(
    new URLSearchParams(Object.entries(params).filter((pair): pair is [string, string] => !!pair[1])),
  );
  return `#/${page}${query && `?${query}`}`;
}

export function hrefOf({ kind, name }: Target, at?: string): string {
  return pageHref(`${kind.replaceAll(' ', '-')}/${encodeURIComponent(name.toWellFormed())}`, { at });
}

function currentRoute(): Route {
  if (!history.state) history.replaceState({ entry: Math.random() }, '');
  const [path = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  const [page, ...rest] = path.split('/');
  // Unlike `decodeURIComponent`, this does not throw on an address that was cut short.
  const name = new URLSearchParams(`name=${rest.join('/')}`).get('name');
  return {
    page: page || 'overview',
    target: page && name ? { kind: page.replaceAll('-', ' '), name } : undefined,
    params: Object.fromEntries(new URLSearchParams(query.join('?'))),
    entry: history.state.entry,
  };
}

export function go(href: string): void {
  history.pushState(null, '', href);
  dispatchEvent(new Event('popstate'));
}

/** Changes the address without a new step for Back. */
export function amend(href: string): void {
  history.replaceState(history.state, '', href);
  dispatchEvent(new Event('popstate'));
}

const scrolledTo = new Map<number, number>();

/** The page at the address. Back returns to the place where a page was left. */
export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useWindowEvent('popstate', () => {
    scrolledTo.set(route.entry, scrollY);
    setRoute(currentRoute());
  });
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    scrollTo(0, scrolledTo.get(route.entry) ?? 0);
  }, [route.entry]);
  return route;
}

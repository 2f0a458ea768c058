// The entry of the explorer that opens from disk.
import { render } from 'preact';
import { fileOf, keyOf, RECEIVER } from '../../../operations/explorer/data-files.ts';
import type { Reply, ViewRequest } from '../../../operations/explorer/views.ts';
import { Explorer } from './explorer/explorer.tsx';
import { PAGES } from './explorer/pages.ts';
import { type Request, SourceContext } from './explorer/source.ts';

type Stored = Reply | { error: string };

const views = new Map<string, Stored>();

Object.assign(window, {
  [RECEIVER](json: string): void {
    for (const [key, view] of Object.entries<Stored>(JSON.parse(json))) views.set(key, view);
  },
});

/** Settles when the file has run, or turns out to be missing. */
function run(src: string): Promise<unknown> {
  return new Promise((resolve) => {
    document.head.append(Object.assign(document.createElement('script'), { src, onload: resolve, onerror: resolve }));
  });
}

async function load(asked: Request): Promise<Reply> {
  // None of its pages asks for a view that needs a server.
  const request = asked as ViewRequest;
  if (!views.has(keyOf(request))) await run(fileOf(request));
  const view = views.get(keyOf(request));
  if (view && 'data' in view) return view;
  const what = 'kind' in request ? `${request.kind} ${request.name}` : `file ${fileOf(request)}`;
  throw new Error(view?.error ?? `This handbook has no ${what}. If it is in an archive, unpack all of it first.`);
}

render(
  <SourceContext.Provider value={{ load, replies: new Map() }}>
    <Explorer pages={PAGES} />
  </SourceContext.Provider>,
  document.body,
);

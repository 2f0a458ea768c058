import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { LiveRequest, LiveViews } from '../../../../operations/explorer/live-views.ts';
import type { Reply, ViewRequest, Views } from '../../../../operations/explorer/views.ts';
import { type Loaded, useLoad } from '../ui/hooks.ts';

export type Request = ViewRequest | LiveRequest;
export type DataOf<Asked extends Request> = (Views & LiveViews)[Asked['view']];

/** Where the pages of one state of an app come from: a server, or the handbook's files. */
export interface Source {
  load(request: Request): Promise<Reply>;
  /** Absent in the handbook. */
  revision?: string;
  /** The replies so far, by which Back shows a page at once. */
  replies: Map<string, Reply>;
}

export const SourceContext = createContext<Source>(undefined as never);

export const useIsLive = (): boolean => useContext(SourceContext).revision !== undefined;

/** A page's data, loaded again after a save. Give an `occasion` if it can change while the app does not. */
export function useView<const Asked extends Request>(request: Asked, occasion?: number): Loaded<Reply<DataOf<Asked>>> {
  const { load, revision, replies } = useContext(SourceContext);
  const key = JSON.stringify([request, occasion]);
  const loaded = useLoad(
    key,
    async () => {
      const reply = replies.get(key) ?? (await load(request));
      replies.set(key, reply);
      return reply;
    },
    revision,
  );
  return { ...loaded, data: (replies.get(key) ?? loaded.data) as Reply<DataOf<Asked>> | undefined };
}

import { join } from 'node:path';
import { LocalEmbedder } from '../embedding/local-embedder.ts';
import type { Settings } from '../platform/settings.ts';
import { KnowledgeBase } from './knowledge-base.ts';
import { SqliteStore } from './stores/sqlite-store.ts';

/** The knowledge base with the store and the model that the settings pick. */
export function openKnowledge(settings: Settings, { serving }: { serving: boolean }): KnowledgeBase {
  const store = new SqliteStore(join(settings.home, 'knowledge.db'));
  const embedder = settings.embeddings === 'none' ? undefined : new LocalEmbedder(settings, { inBackground: serving });
  return new KnowledgeBase({ settings, store, embedder, serving });
}

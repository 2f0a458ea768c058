import { join } from 'node:path';
import { LocalEmbedder } from '../embedding/local-embedder.ts';
import { log } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { type ReplicaService, type VectorReplica, writingOnlyIf } from '../search/vectors/replica.ts';
import { KnowledgeBase, type KnowledgeParts } from './knowledge-base.ts';
import { STORE_FILE } from './store/sqlite-file.ts';
import { SqliteStore } from './store/sqlite-store.ts';
import type { TeamDatabase } from './store/team/database.ts';

/** The knowledge base with the store, the vectors and the model that the settings pick. Only those are loaded. */
export async function openKnowledge(settings: Settings, { serving }: { serving: boolean }): Promise<KnowledgeBase> {
  const choice = settings.services.store;
  const team =
    choice.kind === 'sqlite'
      ? undefined
      : await (await import('./store/team/team-store.ts')).TeamStore.open(choice, settings);
  const store = team ?? new SqliteStore(join(settings.home, STORE_FILE));
  const embedder = await openEmbedder(settings, serving);
  const replicaService = embedder && (await openReplicaService(settings, team?.database));
  return new KnowledgeBase({ settings, store, embedder, replicaService, serving });
}

async function openEmbedder(settings: Settings, serving: boolean): Promise<KnowledgeParts['embedder']> {
  if (settings.embeddings === 'none') return undefined;
  const [first, ...others] = settings.services.providers;
  if (!first) return new LocalEmbedder(settings, { inBackground: serving });
  return new (await import('../embedding/remote-embedder.ts')).RemoteEmbedder(first, others, settings);
}

/** Undefined when vectors stay in this machine's cache. A read-only server writes no shared vector. */
async function openReplicaService(settings: Settings, database?: TeamDatabase): Promise<ReplicaService | undefined> {
  const { pinecone } = settings.services;
  const guarded = (replica: VectorReplica): VectorReplica => writingOnlyIf(() => !database?.readOnly, replica);
  if (pinecone) {
    const { PineconeVectors } = await import('./store/replicas/pinecone-vectors.ts');
    const open: ReplicaService['open'] = (model): VectorReplica =>
      guarded(new PineconeVectors(pinecone, model, settings));
    return { kind: 'pinecone', address: `${pinecone.url} ${pinecone.index}`, open };
  }
  // The anonymous role cannot read pgvector's tables.
  if (!database || database.isReader) return undefined;
  const fault = await database.pgvectorFault();
  if (fault) {
    log('warn', `${fault}, then restart. Until then each replica embeds for itself.`);
    return undefined;
  }
  const { PgVectors } = await import('./store/replicas/pg-vectors.ts');
  const open: ReplicaService['open'] = (model): VectorReplica => guarded(new PgVectors(database, model));
  return { kind: 'pgvector', address: database.connection.address, open };
}

// Pinecone's control and data planes, from db_control_2026-04 and db_data_2026-04 and the documented limits.
import { type Received, type Reply, serveJson } from './json-server.ts';

export const PINECONE_KEY = 'pcsk_7Hq2_loopback91';

interface Stored {
  id: string;
  values: number[];
  metadata?: Record<string, unknown>;
}

const refusal = (status: number, code: string, message: string) => ({
  status,
  body: { status, error: { code, message } },
});
const invalid = (message: string) => ({ status: 400, body: { code: 3, message, details: [] } });
const behindKey = (answer: (request: Received) => Reply | Promise<Reply>) =>
  serveJson((request) =>
    request.headers['api-key'] === PINECONE_KEY ? answer(request) : refusal(401, 'UNAUTHENTICATED', 'Invalid API key.'),
  );

function faultOf({ id, values, metadata = {} }: Stored, dimension: number) {
  if (id.length < 1 || id.length > 512) return 'ID length must be from 1 to 512';
  if (values.length !== dimension)
    return `Vector dimension ${values.length} does not match the dimension of the index ${dimension}`;
  if (values.every((value) => value === 0)) return 'Dense vectors must contain at least one non-zero value';
  if (Object.values(metadata).includes(null) || JSON.stringify(metadata).length > 40_960) return 'Invalid metadata';
}

export async function startPinecone() {
  const indexes = new Map<string, Awaited<ReturnType<typeof addIndex>>>();
  const waiting: (() => void)[] = [];
  /** `egress` counts the bytes of the replies to reads, of which the free plan allows 1 GB a month. */
  const state = { isDelayed: false, egress: 0, egressLimit: 1e9, refused: 0 };
  const metered = (answer: (request: Received) => Reply) => (request: Received) => {
    if (!/^\/(query|vectors\/(fetch|list))$/.test(request.path)) return answer(request);
    if (state.egress >= state.egressLimit) {
      state.refused++;
      const message = `You've reached your egress limit for the current month (${state.egressLimit} bytes).`;
      return { status: 429, body: { code: 8, message, details: [] } };
    }
    const reply = answer(request);
    state.egress += JSON.stringify(reply.body).length;
    return reply;
  };
  const write = (change: () => void) => (state.isDelayed ? waiting.push(change) : change());

  async function addIndex(name: string, dimension: number, metric = 'cosine') {
    const namespaces = new Map<string, Map<string, Stored>>();
    const answer = ({ path, query, body, bytes }: Received): Reply => {
      const namespace = body?.namespace ?? query.get('namespace') ?? '';
      const records = namespaces.get(namespace) ?? new Map<string, Stored>();
      if (path === '/describe_index_stats') return { body: { dimension, namespaces: {} } };
      if (path === '/vectors/upsert') {
        if (bytes > 2_000_000 || body.vectors.length > 1000 || body.vectors.length === 0)
          return invalid('An upsert holds from 1 to 1000 vectors, and at most 2MB');
        const fault = body.vectors.map((record) => faultOf(record, dimension)).find(Boolean);
        if (fault) return invalid(fault);
        namespaces.set(namespace, records);
        for (const record of body.vectors) write(() => records.set(record.id, record));
        return { body: { upsertedCount: body.vectors.length } };
      }
      if (path === '/vectors/fetch' || path === '/vectors/delete') {
        const ids: string[] = body?.ids ?? query.getAll('ids');
        if (ids.length < 1 || ids.length > 1000) return invalid('From 1 to 1000 ids are allowed');
        if (path === '/vectors/fetch')
          return { body: { namespace, vectors: Object.fromEntries(ids.map((id) => [id, records.get(id)])) } };
        if (!namespaces.has(namespace)) return { status: 404, body: { code: 5, message: 'Namespace not found' } };
        for (const id of ids) write(() => records.delete(id));
        return { body: {} };
      }
      if (path === '/vectors/list') {
        const [from, limit] = [Number(query.get('paginationToken')), Number(query.get('limit') ?? 100)];
        if (limit > 100) return invalid('The limit must be at most 100');
        const ids = [...records.keys()].filter((id) => id.startsWith(query.get('prefix') ?? ''));
        const pagination = from + limit < ids.length ? { next: String(from + limit) } : undefined;
        return { body: { namespace, pagination, vectors: ids.slice(from, from + limit).map((id) => ({ id })) } };
      }
      if (path !== '/query') return { status: 404 };
      const filters = Object.entries(body.filter ?? {}).map(([field, { $in }]) => [field, new Set($in)] as const);
      if (body.topK < 1 || body.topK > 10_000 || filters.some(([, allowed]) => allowed.size > 10_000))
        return invalid('topK and $in go up to 10000');
      if (body.vector.length !== dimension)
        return invalid('Vector dimension does not match the dimension of the index');
      const matches = [...records.values()]
        .filter(({ metadata }) => filters.every(([field, allowed]) => allowed.has(metadata?.[field])))
        .map(({ id, values }) => ({ id, score: values.reduce((sum, value, at) => sum + value * body.vector[at], 0) }));
      return { body: { namespace, matches: matches.sort((a, b) => b.score - a.score).slice(0, body.topK) } };
    };
    const server = await behindKey(metered(answer));
    const index = { name, dimension, metric, namespaces, server, looks: 0 };
    indexes.set(name, index);
    return index;
  }

  /** A new index takes a moment to be ready. */
  const describe = (name: string) => {
    const index = indexes.get(name);
    const ready = index.looks++ > 1;
    const spec = {
      serverless: {
        cloud: 'aws',
        region: 'us-east-1',
        read_capacity: { mode: 'OnDemand', status: { state: 'Ready' } },
      },
    };
    const status = { ready, state: ready ? 'Ready' : 'Initializing' };
    const { dimension, metric, server } = index;
    return { name, dimension, metric, host: new URL(server.url).host, vector_type: 'dense', spec, status };
  };
  const taken = new Set<string>();
  const control = await behindKey(async ({ method, path, body }) => {
    const name = body?.name ?? path.replace('/indexes/', '');
    if (method === 'GET')
      return indexes.has(name) ? { body: describe(name) } : refusal(404, 'NOT_FOUND', `Resource ${name} not found`);
    if (method !== 'POST' || !/^[a-z\d-]{1,45}$/.test(name) || !body.spec?.serverless || !(body.dimension <= 20_000))
      return refusal(400, 'INVALID_ARGUMENT', 'Bad request. The request body included invalid request parameters.');
    if (indexes.has(name) || taken.has(name)) return refusal(409, 'ALREADY_EXISTS', 'Resource already exists.');
    taken.add(name);
    await addIndex(name, body.dimension, body.metric);
    return { status: 201, body: describe(name) };
  });
  const servers = () => [control, ...[...indexes.values()].map(({ server }) => server)];

  return Object.assign(state, {
    url: control.url,
    env: { MXPERT_VECTORS: 'pinecone', PINECONE_API_KEY: PINECONE_KEY, PINECONE_HOST: control.url },
    indexes,
    addIndex,
    /** Every record's id, in all indexes and namespaces. */
    ids: () =>
      [...indexes.values()].flatMap(({ namespaces }) => [...namespaces.values()].flatMap((all) => [...all.keys()])),
    /** Shows the writes that were made while `isDelayed`. */
    catchUp() {
      state.isDelayed = false;
      for (const change of waiting.splice(0)) change();
    },
    setOutage(outage: typeof control.outage) {
      for (const server of servers()) server.outage = outage;
    },
    close: () => Promise.all(servers().map((server) => server.close())),
  });
}

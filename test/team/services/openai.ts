// The embeddings API of OpenAI and of Azure OpenAI, with their published limits and errors.
import { hash } from 'node:crypto';
import { serveJson } from './json-server.ts';

export const PROVIDER_KEY = 'sk-proj-5t8Lq0loopback3Zx';
const DIMENSIONS = { 'text-embedding-3-small': 1536, 'text-embedding-3-large': 3072, 'text-embedding-ada-002': 1536 };

const refusal = (status: number, code: string | null, message: string) => ({
  status,
  body: { error: { message, type: 'invalid_request_error', param: null, code } },
});

/** Texts are close as far as they share words, and each model has a space of its own. */
function vectorOf(text: string, model: string) {
  const vector = new Float32Array(DIMENSIONS[model]).fill(1e-4);
  for (const word of new Set(text.toLowerCase().match(/\w+/g)))
    vector[hash('md5', model + word, 'buffer').readUInt32LE() % vector.length] += 1;
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

export async function startProvider(kind: 'openai' | 'azure') {
  const state = { deployment: 'search', deployed: 'text-embedding-3-small', inputs: [] as string[] };
  const server = await serveJson(({ path, query, headers, body }) => {
    const key = kind === 'azure' ? headers['api-key'] : headers.authorization?.replace('Bearer ', '');
    if (key !== PROVIDER_KEY)
      return refusal(401, 'invalid_api_key', `Incorrect API key provided: ${key?.slice(0, 12)}***.`);
    const isDeployment =
      path === '/openai/v1/embeddings'
        ? body.model === state.deployment
        : path === `/openai/deployments/${state.deployment}/embeddings` && query.has('api-version');
    if (kind === 'azure' && !isDeployment)
      return refusal(404, 'DeploymentNotFound', 'The API deployment for this resource does not exist.');
    const model = kind === 'azure' ? state.deployed : body.model;
    if (!DIMENSIONS[model] || (kind === 'openai' && path !== '/v1/embeddings'))
      return refusal(404, 'model_not_found', `The model \`${model}\` does not exist or you do not have access to it.`);
    const inputs: string[] = [body.input].flat();
    // The most tokens that a text can have.
    const tokens = inputs.map((input) => Buffer.byteLength(input));
    const total = tokens.reduce((sum, count) => sum + count, 0);
    if (inputs.length === 0 || inputs.length > 2048 || inputs.includes(''))
      return refusal(400, null, "'$.input' is invalid.");
    if (tokens.some((count) => count > 8192))
      return refusal(400, null, "This model's maximum context length is 8192 tokens.");
    if (total > 300_000) return refusal(400, 'max_tokens_per_request', 'Max 300000 tokens per request.');
    state.inputs.push(...inputs);
    const data = inputs.map((input, index) => {
      const vector = vectorOf(input, model);
      const embedding = body.encoding_format === 'base64' ? Buffer.from(vector.buffer).toString('base64') : [...vector];
      return { object: 'embedding', index, embedding };
    });
    return { body: { object: 'list', model, data, usage: { prompt_tokens: total, total_tokens: total } } };
  });
  const account =
    kind === 'azure'
      ? {
          AZURE_OPENAI_API_KEY: PROVIDER_KEY,
          AZURE_OPENAI_ENDPOINT: server.url,
          AZURE_OPENAI_EMBEDDING_DEPLOYMENT: 'search',
        }
      : { OPENAI_API_KEY: PROVIDER_KEY, OPENAI_BASE_URL: `${server.url}/v1` };
  return Object.assign(state, { server, env: { MXPERT_EMBEDDINGS: kind, ...account }, close: server.close });
}

import { createHash, hash, randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf, UserError } from '../platform/errors.ts';
import type { Response } from '../platform/http.ts';
import type { ProgressListener } from '../platform/job.ts';
import type { Settings } from '../platform/settings.ts';

interface ModelFile {
  path: string;
  size: number;
  sha256: string;
}

/** The files are pinned by checksum, since stored vectors and the calibration of scores hold for these weights only. */
export const MODEL = {
  name: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  dimensions: 384,
  maxTokens: 256,
  files: {
    tokenizer: {
      path: 'tokenizer.json',
      size: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    weights: {
      path: 'onnx/model_quantized.onnx',
      size: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
  },
} as const;

export type ModelPaths = Record<keyof typeof MODEL.files, string>;

const LOOK_AGAIN_MS = 2000;

/** The model's files on this machine, verified once. */
export class ModelFiles {
  readonly #settings: Settings;
  #paths: ModelPaths | undefined;
  #lookedAt = Number.NEGATIVE_INFINITY;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get paths(): ModelPaths {
    if (!this.isPresent() || !this.#paths) throw new Error('The model has not been downloaded.');
    return this.#paths;
  }

  isPresent(): boolean {
    // Another process may have downloaded it since.
    if (!this.#paths && performance.now() - this.#lookedAt > LOOK_AGAIN_MS) this.#look();
    return this.#paths !== undefined;
  }

  async fetch(report: ProgressListener): Promise<void> {
    if (this.isPresent()) return;
    await downloadModel(this.#settings, report);
    this.#look();
  }

  #look(): void {
    this.#paths = findModel(this.#settings.models);
    this.#lookedAt = performance.now();
  }
}

/** The verified files in a folder, which may hold them by the model's name, as the hub's own cache does, or directly. */
export function findModel(folder: string): ModelPaths | undefined {
  const tokenizer = findFile(folder, MODEL.files.tokenizer);
  const weights = tokenizer && findFile(folder, MODEL.files.weights);
  return tokenizer && weights ? { tokenizer, weights } : undefined;
}

function findFile(folder: string, file: ModelFile): string | undefined {
  const hubCache = join(`models--${MODEL.name.replace('/', '--')}`, 'snapshots', MODEL.revision);
  return [MODEL.name, basename(MODEL.name), hubCache, '']
    .flatMap((parent) => [join(folder, parent, file.path), join(folder, parent, basename(file.path))])
    .find((path) => isIntact(path, file));
}

function isIntact(path: string, file: ModelFile): boolean {
  try {
    return statSync(path).size === file.size && checksumOf(path) === file.sha256;
  } catch {
    return false;
  }
}

/** In pieces, so that checking the weights does not take their size in memory. */
function checksumOf(path: string): string {
  const checksum = createHash('sha256');
  const piece = Buffer.allocUnsafe(1 << 18);
  const file = openSync(path, 'r');
  try {
    for (let size = readSync(file, piece); size > 0; size = readSync(file, piece))
      checksum.update(piece.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return checksum.digest('hex');
}

/** Fetches the files that are missing or damaged. None is moved into place before it has been verified. */
export async function downloadModel(settings: Settings, report: ProgressListener): Promise<void> {
  try {
    for (const file of Object.values(MODEL.files)) {
      if (!findFile(settings.models, file)) install(await fetchFile(file, settings, report), settings.models, file);
    }
  } catch (error) {
    const files = Object.values(MODEL.files).map(({ path }) => path);
    throw new UserError(
      `The model could not be downloaded. ${messageOf(error)} You can also set HF_ENDPOINT to a mirror, or put ` +
        `${files.join(' and ')} of ${MODEL.name} in ${settings.models} (MXPERT_MODELS).`,
    );
  }
}

async function fetchFile(file: ModelFile, settings: Settings, report: ProgressListener): Promise<Buffer> {
  const { hostOf, readBody } = await import('../platform/http.ts');
  const response = await requestFile(file, settings);
  const bytes = await readBody(response, file.size, (done) =>
    report({ step: `Downloading ${file.path}`, done, total: file.size }),
  );
  if (bytes && hash('sha256', bytes) === file.sha256) return bytes;
  refuseWebPage(response, bytes, file, hostOf(response));
  throw new Error(`${file.path} from ${hostOf(response)} does not have the expected checksum.`);
}

/** The hub sends the request for a large file on to another host, so a failure names the host that answered. */
async function requestFile(file: ModelFile, settings: Settings, timeoutMs?: number): Promise<Response> {
  const { HttpClient, hostOf } = await import('../platform/http.ts');
  const http = new HttpClient(settings);
  const get = (revision: string): Promise<Response> =>
    http.getFollowingRedirects(addressOnHub(settings, revision, file.path), {
      token: settings.hubToken,
      timeoutMs,
    });
  let response = await get(MODEL.revision);
  if (response.status === 404) {
    // Some mirrors keep only the main branch; the checksum still decides.
    await response.body?.cancel();
    response = await get('main');
  }
  if (response.ok) return response;
  await response.body?.cancel();
  const host = hostOf(response);
  throw new Error(
    `${host} answered ${response.status} for ${file.path}.${refusalAdvice(response.status, host, settings)}`,
  );
}

function refusalAdvice(status: number, host: string, { modelHub, hubToken }: Settings): string {
  const isHub = host === new URL(modelHub).host;
  if (status === 401 && isHub) return hubToken ? ' It refused HF_TOKEN.' : ' It wants a token: set HF_TOKEN.';
  if (status !== 403) return '';
  return ` A proxy is probably blocking it${isHub ? '' : ', though not the hub, which keeps the file there'}. Have it allowed.`;
}

function refuseWebPage({ headers }: Response, start: Uint8Array | undefined, file: ModelFile, host: string): void {
  if (
    /^\s*</.test(Buffer.from(start?.subarray(0, 100) ?? []).toString()) ||
    headers.get('content-type')?.includes('html')
  )
    throw new Error(`An HTML page came in place of ${file.path}: a proxy is probably blocking ${host}.`);
}

function install(bytes: Buffer, folder: string, file: ModelFile): void {
  const path = join(folder, MODEL.name, file.path);
  const staging = `${path}.${randomUUID()}.part`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(staging, bytes);
    renameSync(staging, path);
  } catch (error) {
    // Windows refuses the rename when another process was first and has the file open.
    if (!isIntact(path, file)) throw error;
  } finally {
    rmSync(staging, { force: true });
  }
}

function addressOnHub({ modelHub }: Settings, revision: string, path: string): URL {
  return new URL(`${modelHub.replace(/(?<!\/)\/+$/, '')}/${MODEL.name}/resolve/${revision}/${path}`);
}

const PROBE_TIMEOUT_MS = 5000;

/** Why a download would fail, with the fix; undefined when the weights, which lie on another host than the hub, start to come. */
export async function probeModelHub(settings: Settings): Promise<string | undefined> {
  const { hostOf } = await import('../platform/http.ts');
  try {
    const response = await requestFile(MODEL.files.weights, settings, PROBE_TIMEOUT_MS);
    for await (const start of response.body ?? []) {
      refuseWebPage(response, start, MODEL.files.weights, hostOf(response));
      break;
    }
    return undefined;
  } catch (error) {
    return `${messageOf(error)} You can also set HF_ENDPOINT to a mirror.`;
  }
}

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Tokenizer } from '@huggingface/tokenizers';
import type * as Onnx from 'onnxruntime-web';
import { packageFile } from '../platform/paths.ts';
import { MODEL, type ModelPaths } from './model-files.ts';
import { unit } from './unit.ts';

export type Runtime = 'native' | 'wasm';

export interface ModelOptions {
  paths: ModelPaths;
  runtime: Runtime;
  threads: number;
}

/** More characters than the model's window can hold; the tokenizer itself never truncates. */
const MOST_CHARACTERS = MODEL.maxTokens * 12;

/** The sentence model in this process. */
export class OnnxModel {
  readonly #onnx: Pick<typeof Onnx, 'Tensor'>;
  readonly #session: Onnx.InferenceSession;
  readonly #tokenizer: Tokenizer;

  private constructor(onnx: Pick<typeof Onnx, 'Tensor'>, session: Onnx.InferenceSession, tokenizer: Tokenizer) {
    this.#onnx = onnx;
    this.#session = session;
    this.#tokenizer = tokenizer;
  }

  static async load({ paths, runtime, threads }: ModelOptions): Promise<OnnxModel> {
    const onnx = runtime === 'native' ? loadNative() : await loadWasm();
    const options = { intraOpNumThreads: threads, interOpNumThreads: 1, logSeverityLevel: 3 } as const;
    const session = await (runtime === 'native'
      ? onnx.InferenceSession.create(paths.weights, options)
      : onnx.InferenceSession.create(readFileSync(paths.weights), options));
    return new OnnxModel(onnx, session, new Tokenizer(JSON.parse(readFileSync(paths.tokenizer, 'utf8')), {}));
  }

  tokenize(text: string): number[] {
    const { ids } = this.#tokenizer.encode(text.slice(0, MOST_CHARACTERS));
    return ids.length > MODEL.maxTokens ? [...ids.slice(0, MODEL.maxTokens - 1), ...ids.slice(-1)] : ids;
  }

  /** One text a run: a batch is no faster on a CPU, and with int8 weights its texts would change each other's vectors. */
  async embed(tokens: number[]): Promise<Float32Array> {
    const tensor = (values: BigInt64Array): Onnx.Tensor => new this.#onnx.Tensor('int64', values, [1, tokens.length]);
    const { last_hidden_state: states } = await this.#session.run({
      input_ids: tensor(BigInt64Array.from(tokens, BigInt)),
      attention_mask: tensor(new BigInt64Array(tokens.length).fill(1n)),
      token_type_ids: tensor(new BigInt64Array(tokens.length)),
    });
    if (!(states?.data instanceof Float32Array)) throw new Error('The model gave no hidden states.');
    return unitMean(states.data);
  }
}

function unitMean(states: Float32Array): Float32Array {
  const sum = new Float32Array(MODEL.dimensions);
  for (let start = 0; start < states.length; start += sum.length) {
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + (states[start + at] ?? 0);
  }
  return unit(sum);
}

function loadNative(): typeof Onnx {
  return createRequire(import.meta.url)('onnxruntime-node');
}

async function loadWasm(): Promise<typeof Onnx> {
  const onnx = await import('onnxruntime-web');
  onnx.env.wasm.wasmPaths = `${pathToFileURL(packageFile('dist')).href}/`;
  onnx.env.wasm.numThreads = 1;
  return onnx;
}

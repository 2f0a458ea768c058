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

/** More than any token has on average. Texts are cut first, since the tokenizer itself never truncates. */
const CHARACTERS_PER_TOKEN = 12;

/** Of a question and a passage together, and of the question in it. The time grows with the tokens. */
const PAIR_TOKENS = 144;
const QUESTION_TOKENS = 48;

/** The sentence model or the cross-encoder, in this process. */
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

  /** With the marks of start and end. */
  tokenize(text: string, most: number = MODEL.maxTokens): number[] {
    const { ids } = this.#tokenizer.encode(text.slice(0, most * CHARACTERS_PER_TOKEN));
    return ids.length > most ? [...ids.slice(0, most - 1), ...ids.slice(-1)] : ids;
  }

  /** One text a run: a batch is no faster on a CPU, and with int8 weights its texts would change each other's vectors. */
  async embed(tokens: number[]): Promise<Float32Array> {
    const { last_hidden_state: states } = await this.#session.run({
      input_ids: this.#tensor(tokens),
      attention_mask: this.#tensor(tokens.map(() => 1)),
      token_type_ids: this.#tensor(tokens.map(() => 0)),
    });
    if (!(states?.data instanceof Float32Array)) throw new Error('The model gave no hidden states.');
    return unitMean(states.data);
  }

  /** The cross-encoder's logit. */
  async compare(question: string, passage: string): Promise<Float32Array> {
    const first = this.tokenize(question, QUESTION_TOKENS);
    const tokens = [...first, ...this.tokenize(passage, PAIR_TOKENS - first.length + 1).slice(1)];
    const outputs = await this.#session.run({
      input_ids: this.#tensor(tokens),
      token_type_ids: this.#tensor(tokens.map((_, at) => Number(at >= first.length))),
      position_ids: this.#tensor([...tokens.keys()]),
    });
    const [logits] = Object.values(outputs);
    if (!(logits?.data instanceof Float32Array)) throw new Error('The model gave no logit.');
    return logits.data;
  }

  #tensor(values: number[]): Onnx.Tensor {
    return new this.#onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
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

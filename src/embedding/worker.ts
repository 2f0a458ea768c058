// The model runs in a child process: the native runtime can write to stdout, can crash, and loads in one thread only.
import { messageOf } from '../platform/errors.ts';
import { type ModelOptions, OnnxModel } from './onnx-model.ts';

export interface WorkerRequest {
  id: number;
  texts: string[];
}

export type WorkerReply = { id: number; vectors: Float32Array[] } | { id: number; error: string };

const options: ModelOptions = JSON.parse(process.argv[2] ?? '');
const loading = OnnxModel.load(options).catch((error: unknown) => {
  process.stderr.write(messageOf(error));
  return process.exit(1);
});

async function answer({ id, texts }: WorkerRequest): Promise<WorkerReply> {
  const model = await loading;
  try {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      if (!process.connected) break;
      vectors.push(await model.embed(model.tokenize(text)));
    }
    return { id, vectors };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

let queue: Promise<unknown> = loading;
process.on('message', (request: WorkerRequest) => {
  queue = queue.then(async () => process.send?.(await answer(request), undefined, undefined, () => {}));
});
process.on('disconnect', () => process.exit(0));

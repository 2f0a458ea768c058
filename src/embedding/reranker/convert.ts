import { ELEMENT_TYPE, OnnxGraph } from './onnx-graph.ts';

/** From the model's config.json. */
const BERT = { layers: 6, heads: 12, epsilon: 1e-12 };
const ZERO_POINT = 128;

interface Weights {
  values: Float32Array;
  shape: number[];
}

/**
 * Turns the cross-encoder's checkpoint into an ONNX model with 8-bit weights. It takes `input_ids`, `token_type_ids`
 * and `position_ids` of one unpadded pair of texts, and gives one logit. The result is the same on every machine.
 */
export function checkpointToOnnx(safetensors: Buffer): Uint8Array {
  const weightsOf = safetensorsReader(safetensors);
  const graph = new OnnxGraph();
  const floats = (name: string): string => graph.constant(weightsOf(name).values, weightsOf(name).shape);
  const add = (a: string, b: string): string => graph.node({ type: 'Add' }, a, b);

  const normalize = (name: string, input: string): string => {
    const operator = { type: 'LayerNormalization', floats: { epsilon: BERT.epsilon } };
    return graph.node(operator, input, floats(`${name}.LayerNorm.weight`), floats(`${name}.LayerNorm.bias`));
  };
  const dense = (name: string, input: string): string => {
    const { bytes, scales, rows, columns } = quantizeRows(weightsOf(`${name}.weight`));
    return graph.node(
      { type: 'DynamicQuantizeMatMul', domain: 'com.microsoft' },
      input,
      graph.constant(transpose(bytes, rows, columns), [columns, rows]),
      graph.constant(scales, [rows]),
      graph.constant(new Uint8Array(rows).fill(ZERO_POINT), [rows]),
      floats(`${name}.bias`),
    );
  };
  const embedding = (kind: string, input: string): string => {
    const { bytes, scales, rows, columns } = quantizeRows(weightsOf(`bert.embeddings.${kind}_embeddings.weight`));
    const ids = graph.input(input, ELEMENT_TYPE.int64);
    const picked = graph.node({ type: 'Gather' }, graph.constant(bytes, [rows, columns]), ids);
    const widened = graph.node({ type: 'Cast', integers: { to: ELEMENT_TYPE.float32 } }, picked);
    const centred = add(widened, graph.constant(Float32Array.of(-ZERO_POINT), []));
    return graph.node({ type: 'Mul' }, centred, graph.node({ type: 'Gather' }, graph.constant(scales, [rows, 1]), ids));
  };
  const encoderLayer = (name: string, input: string): string => {
    const attention = graph.node(
      { type: 'MultiHeadAttention', domain: 'com.microsoft', integers: { num_heads: BERT.heads } },
      ...['query', 'key', 'value'].map((part) => dense(`${name}.attention.self.${part}`, input)),
    );
    const attended = normalize(
      `${name}.attention.output`,
      add(input, dense(`${name}.attention.output.dense`, attention)),
    );
    const inner = graph.node({ type: 'Gelu', domain: 'com.microsoft' }, dense(`${name}.intermediate.dense`, attended));
    return normalize(`${name}.output`, add(attended, dense(`${name}.output.dense`, inner)));
  };

  const tokens = add(embedding('word', 'input_ids'), embedding('token_type', 'token_type_ids'));
  let states = normalize('bert.embeddings', add(tokens, embedding('position', 'position_ids')));
  for (let layer = 0; layer < BERT.layers; layer++) states = encoderLayer(`bert.encoder.layer.${layer}`, states);
  const firstToken = graph.node(
    { type: 'Gather', integers: { axis: 1 } },
    states,
    graph.constant(BigInt64Array.of(0n), []),
  );
  const pooled = graph.node({ type: 'Tanh' }, dense('bert.pooler.dense', firstToken));
  return graph.encode(dense('classifier', pooled));
}

/** A safetensors file is the length of a JSON header, the header, and the tensors' bytes. */
function safetensorsReader(file: Buffer): (name: string) => Weights {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.toString('utf8', 8, dataStart));
  return (name): Weights => {
    const [from, to] = header[name].data_offsets;
    const aligned = new Uint8Array(file.subarray(dataStart + from, dataStart + to));
    return { values: new Float32Array(aligned.buffer), shape: header[name].shape };
  };
}

/** Each row gets a scale of its own. Unsigned bytes, since signed ones overflow in the AVX2 instructions. */
function quantizeRows({ values, shape: [rows = 0, columns = 0] }: Weights): {
  bytes: Uint8Array;
  scales: Float32Array;
  rows: number;
  columns: number;
} {
  const bytes = new Uint8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const weights = values.subarray(row * columns, (row + 1) * columns);
    let largest = 0;
    for (const weight of weights) largest = Math.max(largest, Math.abs(weight));
    const scale = largest / (ZERO_POINT - 1) || 1;
    scales[row] = scale;
    for (let column = 0; column < columns; column++)
      bytes[row * columns + column] = ZERO_POINT + Math.round((weights[column] ?? 0) / scale);
  }
  return { bytes, scales, rows, columns };
}

function transpose(bytes: Uint8Array, rows: number, columns: number): Uint8Array {
  const transposed = new Uint8Array(bytes.length);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      transposed[column * rows + row] = bytes[row * columns + column] ?? 0;
  return transposed;
}

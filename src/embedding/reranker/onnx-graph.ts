import protobuf from 'protobufjs/minimal.js';

/** ONNX's numbers for the types of a tensor's elements. */
export const ELEMENT_TYPE = { float32: 1, uint8: 2, int64: 7 } as const;

type TensorData = Float32Array | Uint8Array | BigInt64Array;

interface Operator {
  type: string;
  /** ONNX Runtime's own operators are in `com.microsoft`. */
  domain?: string;
  integers?: Record<string, number>;
  floats?: Record<string, number>;
}

/** A protocol buffer message: field numbers of onnx.proto, each with its value. */
type Message = [field: number, value: number | string | Uint8Array | Message | { float: number }][];

const IR_VERSION = 8;
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };
const ATTRIBUTE_TYPE = { float: 1, integer: 2 };
const WIRE_TYPE = { varint: 0, bytes: 2, fixed32: 5 };

/** Builds an ONNX model node by node. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  readonly #fields: Message = [[2, 'graph']];

  input(name: string, elementType: number): string {
    this.#fields.push([11, valueInfo(name, elementType)]);
    return name;
  }

  constant(data: TensorData, shape: number[]): string {
    const name = this.#nextName();
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const dimensions: Message = shape.map((size) => [1, size]);
    this.#fields.push([5, [...dimensions, [2, elementTypeOf(data)], [8, name], [9, bytes]]]);
    return name;
  }

  node({ type, domain = '', integers = {}, floats = {} }: Operator, ...inputs: string[]): string {
    const output = this.#nextName();
    const node: Message = inputs.map((input) => [1, input]);
    node.push([2, output], [4, type], [7, domain]);
    for (const [name, value] of Object.entries(integers))
      node.push([
        5,
        [
          [1, name],
          [3, value],
          [20, ATTRIBUTE_TYPE.integer],
        ],
      ]);
    for (const [name, float] of Object.entries(floats))
      node.push([
        5,
        [
          [1, name],
          [2, { float }],
          [20, ATTRIBUTE_TYPE.float],
        ],
      ]);
    this.#fields.push([1, node]);
    return output;
  }

  /** The model's file, with one output of floats. */
  encode(output: string): Uint8Array {
    const graph: Message = [...this.#fields, [12, valueInfo(output, ELEMENT_TYPE.float32)]];
    const model: Message = [
      [1, IR_VERSION],
      [7, graph],
    ];
    for (const [domain, version] of Object.entries(OPERATOR_SETS))
      model.push([
        8,
        [
          [1, domain],
          [2, version],
        ],
      ]);
    return write(protobuf.Writer.create(), model).finish();
  }

  #nextName(): string {
    return `v${this.#fields.length}`;
  }
}

function elementTypeOf(data: TensorData): number {
  if (data instanceof Float32Array) return ELEMENT_TYPE.float32;
  return data instanceof Uint8Array ? ELEMENT_TYPE.uint8 : ELEMENT_TYPE.int64;
}

function valueInfo(name: string, elementType: number): Message {
  const tensorType: Message = [[1, elementType]];
  return [
    [1, name],
    [2, [[1, tensorType]]],
  ];
}

function write(writer: protobuf.Writer, message: Message): protobuf.Writer {
  for (const [field, value] of message) {
    const key = (wireType: number): protobuf.Writer => writer.uint32(8 * field + wireType);
    if (typeof value === 'number') key(WIRE_TYPE.varint).int64(value);
    else if (typeof value === 'string') key(WIRE_TYPE.bytes).string(value);
    else if (value instanceof Uint8Array) key(WIRE_TYPE.bytes).bytes(value);
    else if (Array.isArray(value)) write(key(WIRE_TYPE.bytes).fork(), value).ldelim();
    else key(WIRE_TYPE.fixed32).float(value.float);
  }
  return writer;
}

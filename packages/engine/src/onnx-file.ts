import { createRequire } from 'node:module';
import type protobuf from 'protobufjs';
import { ANY_BATCH, ANY_LENGTH } from './engine.ts';
import { nodesOf, type Attribute, type Graph, type Value } from './graph.ts';

// The field numbers are fixed by the ONNX format; only the fields that we write are declared.
const SCHEMA = `syntax = "proto2";
    message Model { optional int64 irVersion = 1; optional string producer = 2; optional Graph graph = 7; repeated Opset opsets = 8; }
    message Opset { optional string domain = 1; optional int64 version = 2; }
    message Graph { repeated Node nodes = 1; optional string name = 2; repeated Data constants = 5; repeated Port inputs = 11; repeated Port outputs = 12; }
    message Node { repeated string inputs = 1; repeated string outputs = 2; optional string op = 4; repeated Attribute attributes = 5; optional string domain = 7; }
    message Attribute { optional string name = 1; optional float float = 2; optional int64 int = 3; optional string text = 4; optional Graph graph = 6; repeated int64 ints = 8; optional int32 kind = 20; }
    message Data { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes bytes = 9; }
    message Port { optional string name = 1; optional Type type = 2; }
    message Type { optional TensorType tensor = 1; }
    message TensorType { optional int32 type = 1; optional Shape shape = 2; }
    message Shape { repeated Dimension dimensions = 1; }
    message Dimension { optional int64 size = 1; optional string name = 2; }`;

let modelType: protobuf.Type | undefined;

/** The library is loaded with the first model, which a worker that fits linear models never makes. */
function writeModel(model: object): Uint8Array {
  const { parse } = createRequire(import.meta.url)('protobufjs') as typeof protobuf;
  modelType ??= parse(SCHEMA).root.lookupType('Model');
  return modelType.encode(model).finish();
}

export const ELEMENT_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 } as const;

const RUNTIME_DOMAIN = 'com.microsoft';

const nameOp = (op: string): { op: string; domain?: string } =>
  op.startsWith(RUNTIME_DOMAIN)
    ? { op: op.slice(RUNTIME_DOMAIN.length + 1), domain: RUNTIME_DOMAIN }
    : { op };

/** The bytes of an ONNX model (opset 20). Inputs and outputs keep the graph's order, and `ports` names them, inputs first. */
export function encodeModel(main: Graph, ports: string[] = []): Uint8Array {
  const names = new Map(ports.map((name, at) => [[...main.inputs, ...main.outputs][at]!, name]));
  const nameOf = (value: Value): string => {
    if (!names.has(value)) names.set(value, `v${names.size}`);
    return names.get(value)!;
  };

  const port = (value: Value): object => {
    const dimensions = value.shape.map((size) =>
      size === ANY_BATCH ? { name: 'batch' } : size === ANY_LENGTH ? { name: 'length' } : { size },
    );
    return {
      name: nameOf(value),
      type: { tensor: { type: ELEMENT_TYPES[value.type], shape: { dimensions } } },
    };
  };

  const constant = (value: Value): object => ({
    name: nameOf(value),
    shape: value.shape,
    type: ELEMENT_TYPES[value.type],
    bytes: Buffer.from(value.data!.buffer, value.data!.byteOffset, value.data!.byteLength),
  });

  const attribute = ([name, value]: [string, Attribute]): object => {
    if (typeof value === 'number') return { name, kind: 2, int: value };
    if ('graph' in value) return { name, kind: 5, graph: graph(value.graph) };
    return { name, kind: 'float' in value ? 1 : 'text' in value ? 3 : 7, ...value };
  };

  const graph = (source: Graph): object => {
    const nodes = nodesOf(source);
    const used = new Set(nodes.flatMap((node) => node.inputs));
    return {
      name: 'noisegrid',
      inputs: source.inputs.map(port),
      outputs: source.outputs.map(port),
      constants: [...used].filter((value) => value.data).map(constant),
      nodes: nodes.map(({ op, inputs, outputs, attributes }) => ({
        ...nameOp(op),
        inputs: inputs.map(nameOf),
        outputs: outputs.map(nameOf),
        attributes: Object.entries(attributes).map(attribute),
      })),
    };
  };

  const opsets = [{ domain: '', version: 20 }];
  if (nodesOf(main).some(({ op }) => nameOp(op).domain)) opsets.push({ domain: RUNTIME_DOMAIN, version: 1 });
  return writeModel({ irVersion: 9, producer: 'noisegrid', opsets, graph: graph(main) });
}

import { sizeOf, type Shape } from './engine.ts';

export type ElementType = 'float32' | 'int32' | 'int64' | 'int8' | 'uint8' | 'bool';
export type Attribute = number | { float: number } | { ints: number[] } | { text: string } | { graph: Graph };

/** A tensor in a graph: an input, a constant (`data`) or the output of a node. */
export interface Value {
  shape: Shape;
  type: ElementType;
  data?: Float32Array | Int32Array | BigInt64Array | Int8Array | Uint8Array;
  node?: Node;
}

export interface Node {
  /** One of the runtime's own ops has its domain before its name. */
  op: string;
  inputs: Value[];
  outputs: Value[];
  attributes: Record<string, Attribute>;
}

export interface Graph {
  inputs: Value[];
  outputs: Value[];
}

export const input = (shape: Shape): Value => ({ shape, type: 'float32' });

export const scalar = (value: number): Value => ({
  shape: [],
  type: 'float32',
  data: Float32Array.of(value),
});

export const indices = (values: readonly number[]): Value => ({
  shape: [values.length],
  type: 'int64',
  data: BigInt64Array.from(values, BigInt),
});

/** Adds an ONNX node with one output, by default of the first input's shape and type. */
export function emit(
  op: string,
  inputs: Value[],
  { shape = inputs[0]!.shape, type = inputs[0]!.type }: Partial<Pick<Value, 'shape' | 'type'>> = {},
  attributes: Node['attributes'] = {},
): Value {
  const output: Value = { shape, type };
  output.node = { op, inputs, outputs: [output], attributes };
  return output;
}

export const transpose = (x: Value, perm = [1, 0]): Value =>
  emit('Transpose', [x], { shape: perm.map((axis) => x.shape[axis]!) }, { perm: { ints: perm } });

/** The nodes that the outputs need, each after its inputs. Unused work falls away here. */
export function nodesOf(graph: Graph): Node[] {
  const ordered = new Set<Node>();
  const visit = ({ node }: Value): void => {
    if (!node || ordered.has(node)) return;
    node.inputs.forEach(visit);
    ordered.add(node);
  };
  graph.outputs.forEach(visit);
  return [...ordered];
}

const MOVES_DATA = new Set([
  'Reshape',
  'Identity',
  'Transpose',
  'Concat',
  'Slice',
  'Tile',
  'Expand',
  'Pad',
  'Cast',
]);

/** Two operations for each multiply-add of a matrix product, and one per element for other arithmetic. */
export function countFlops(graph: Graph): number {
  let flops = 0;
  for (const { op, inputs, outputs, attributes } of nodesOf(graph)) {
    if (MOVES_DATA.has(op)) continue;
    const [a, out] = [inputs[0]!.shape, outputs[0]!.shape];
    if (op === 'Conv') flops += 2 * sizeOf(out) * sizeOf(inputs[1]!.shape.slice(1));
    else if (op === 'Gemm' || op === 'MatMul') flops += 2 * sizeOf(out) * a.at(attributes.transA ? 0 : -1)!;
    else flops += Math.max(sizeOf(a), sizeOf(out));
  }
  return flops;
}

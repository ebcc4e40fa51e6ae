import { ANY_BATCH, ANY_LENGTH, EngineError, type Shape } from './engine.ts';
import { emit, indices, nodesOf, type Graph } from './graph.ts';

const isFree = (size: number): boolean => size > 0 && (size % ANY_BATCH === 0 || size % ANY_LENGTH === 0);

/** The real shape of an input that holds `size` values. */
export function realShape(shape: Shape, size: number, length = 1): Shape {
  const known = shape.map((own) => (own === ANY_LENGTH ? length : own));
  const rest = known.reduce((product, own) => product * (own === ANY_BATCH ? 1 : own), 1);
  return known.map((own) => (own === ANY_BATCH ? size / rest : own));
}

/** Rewrites the reshapes of a traced graph so that they take their free sizes from its first input at run time. */
export function freeSizes(graph: Graph): Graph {
  const first = graph.inputs[0];
  if (!first?.shape.includes(ANY_BATCH)) return graph;
  const axis = first.shape.indexOf(ANY_LENGTH);
  const length = emit('Shape', [first], { shape: [1], type: 'int64' }, { start: axis, end: axis + 1 });
  for (const node of nodesOf(graph)) {
    // A slice's end may lie past the end of its axis.
    if (
      node.op === 'Slice' ||
      !node.inputs.some(
        ({ data }) => data instanceof BigInt64Array && data.some((size) => isFree(Number(size))),
      )
    )
      continue;
    if (node.op !== 'Reshape')
      throw new EngineError(`${node.op} cannot work on an axis whose size is set at run time.`);
    const sizes = node.outputs[0]!.shape.map((size) =>
      size === ANY_LENGTH ? length : indices([isFree(size) ? -1 : size]),
    );
    node.inputs[1] = emit('Concat', sizes, { shape: [sizes.length] }, { axis: 0 });
  }
  return graph;
}

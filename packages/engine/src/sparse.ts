import { emit, indices, transpose, type Value } from './graph.ts';
import { ELEMENT_TYPES } from './onnx-file.ts';

/** A matrix as a sum: `base` in each row that is `present`, a dense block of a few columns, and single entries. */
export interface SparseParts<T> {
  /** `[rows, 1]` */
  present: T;
  /** `[1, width]` */
  base: T;
  /** `[rows, size]`, and the `[size, 1]` columns that it holds. */
  block: T;
  blockColumns: T;
  /** Each is `[entries, 1]`. Entries in the same place add up. */
  rows: T;
  columns: T;
  values: T;
}

const partsOf = new WeakMap<Value, SparseParts<Value>>();

const asIndices = (places: Value): Value =>
  emit('Cast', [places], { type: 'int64' }, { to: ELEMENT_TYPES.int64 });

function takeRows(matrix: Value, places: Value): Value {
  const list = emit('Reshape', [asIndices(places), indices([-1])], { shape: [places.shape[0]!] });
  return emit('Gather', [matrix, list], { shape: [places.shape[0]!, matrix.shape[1]!] });
}

const addAt = (matrix: Value, places: Value, additions: Value): Value =>
  emit('ScatterND', [matrix, asIndices(places), additions], {}, { reduction: { text: 'add' } });

const times = (a: Value, b: Value): Value => emit('Gemm', [a, b], { shape: [a.shape[0]!, b.shape[1]!] });

const transposedTimes = (a: Value, b: Value): Value =>
  emit('Gemm', [a, b], { shape: [a.shape[1]!, b.shape[1]!] }, { transA: 1 });

function product(parts: SparseParts<Value>, weights: Value): Value {
  const { present, base, block, blockColumns, rows, columns, values } = parts;
  const dense = emit('Add', [
    times(block, takeRows(weights, blockColumns)),
    times(present, times(base, weights)),
  ]);
  return addAt(dense, rows, emit('Mul', [takeRows(weights, columns), values]));
}

/** The product of the matrix's transpose, which is the gradient of its weights. */
function transposedProduct(parts: SparseParts<Value>, slopes: Value): Value {
  const { present, base, block, blockColumns, rows, columns, values } = parts;
  const shared = transposedTimes(base, transposedTimes(present, slopes));
  const dense = addAt(shared, blockColumns, transposedTimes(block, slopes));
  return addAt(dense, columns, emit('Mul', [takeRows(slopes, rows), values]));
}

/** The whole matrix, for any other use than a product. If there is none, it falls away. */
export function wholeMatrix(inputs: Value[]): Value {
  const [present, base, block, blockColumns, rows, columns, values] = inputs as [
    Value,
    Value,
    Value,
    Value,
    Value,
    Value,
    Value,
  ];
  const parts = { present, base, block, blockColumns, rows, columns, values };
  const count = present.shape[0]!;
  const identity = new Float32Array(count ** 2);
  for (let row = 0; row < count; row++) identity[row * (count + 1)] = 1;
  const transposed = transposedProduct(parts, { shape: [count, count], type: 'float32', data: identity });
  const matrix = transpose(transposed);
  partsOf.set(matrix, parts);
  return matrix;
}

/** The product of `a`, or of its transpose, with `b`; or undefined if `a` is not sparse. */
export function sparseProduct(a: Value, b: Value, transposeA: boolean): Value | undefined {
  const parts = partsOf.get(a);
  return parts && (transposeA ? transposedProduct(parts, b) : product(parts, b));
}

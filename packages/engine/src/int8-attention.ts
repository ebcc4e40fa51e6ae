import { emit, indices, scalar, transpose, type Value } from './graph.ts';
import { BYTE_RANGE, PRODUCT, zero } from './int8.ts';

/** Queries that attend together. With more, their scores leave the CPU's cache; with fewer, the graph is slow to load. */
const QUERIES = 375;

/** Shares are never negative, so they have all of a byte. */
const SHARE_RANGE = 255;

const concat = (parts: Value[], axis: number, shape: number[]): Value =>
  emit('Concat', parts, { shape }, { axis });

/** Up to `count` places along an axis. */
function cut(x: Value, axis: number, from: number, count: number): Value {
  const shape = x.shape.with(axis, Math.min(count, x.shape[axis]! - from));
  return emit('Slice', [x, indices([from]), indices([from + count]), indices([axis])], { shape });
}

/** `[length, width]` as signed bytes around each channel's mean, with a scale for each channel. */
function quantiseChannels(x: Value): { bytes: Value; scales: Value; means: Value } {
  const overRows = (op: string, rows: Value): Value =>
    emit(op, [rows, indices([0])], { shape: [x.shape[1]!] }, { keepdims: 0 });
  const means = overRows('ReduceMean', x);
  const centred = emit('Sub', [x, means]);
  const largest = emit('Max', [overRows('ReduceMax', emit('Abs', [centred])), scalar(1e-30)]);
  const scales = emit('Div', [largest, scalar(BYTE_RANGE)]);
  const signed: Value = { shape: [], type: 'int8', data: Int8Array.of(0) };
  // The runtime is twenty times slower when it is given a scale for each column.
  const bytes = emit('QuantizeLinear', [emit('Div', [centred, scales]), scalar(1), signed], { type: 'int8' });
  return { bytes, scales, means };
}

/** One head's queries as bytes. They have one scale, which a product applies at no cost. */
function quantiseQueries(queries: Value): { bytes: Value; scale: Value } {
  const largest = emit('ReduceMax', [emit('Abs', [queries])], { shape: [] }, { keepdims: 0 });
  const scale = emit('Div', [emit('Max', [largest, scalar(1e-30)]), scalar(BYTE_RANGE)]);
  return { bytes: emit('QuantizeLinear', [queries, scale, zero()], { type: 'uint8' }), scale };
}

function sharesOf(queries: Value, scale: Value, keys: Value): Value {
  const shape = [queries.shape[0]!, keys.shape[1]!];
  const factor = scalar(keys.shape[0]! ** -0.5);
  return emit('Softmax', [emit(PRODUCT, [queries, keys, scale, factor, zero()], { shape, type: 'float32' })]);
}

function mix(shares: Value, values: Value, valueScales: Value): Value {
  const rows = shares.shape[0]!;
  const largest = emit('ReduceMax', [shares, indices([1])], { shape: [rows] }, { keepdims: 0 });
  const scales = emit('Div', [largest, scalar(SHARE_RANGE)]);
  const bytes = emit('QuantizeLinear', [shares, scales], { type: 'uint8' }, { axis: 0 });
  const column = emit('Unsqueeze', [scales, indices([1])], { shape: [rows, 1] });
  const none: Value = { shape: [], type: 'uint8', data: Uint8Array.of(0) };
  const shape = [rows, values.shape[1]!];
  return emit(PRODUCT, [bytes, values, column, valueScales, none], { shape, type: 'float32' });
}

/**
 * The kernel of `int8Attention`. The keys' means add the same to all of a query's scores, which the softmax ignores.
 * The values' means are added back whole, so the many shares that round to zero go to the mean and are not lost.
 */
export function roundedAttention([query, key, value]: Value[], { heads }: { heads: number }): Value {
  const [length, width] = query!.shape as [number, number];
  const size = width / heads;
  const keys = quantiseChannels(key!);
  const values = quantiseChannels(value!);
  const scaled = emit('Mul', [query!, keys.scales]);

  function attend(from: number): Value {
    const queries = quantiseQueries(cut(scaled, 1, from, size));
    const keyBytes = transpose(cut(keys.bytes, 1, from, size));
    const valueBytes = cut(values.bytes, 1, from, size);
    const valueScales = cut(values.scales, 0, from, size);
    const parts: Value[] = [];
    for (let row = 0; row < length; row += QUERIES)
      parts.push(
        mix(sharesOf(cut(queries.bytes, 0, row, QUERIES), queries.scale, keyBytes), valueBytes, valueScales),
      );
    return concat(parts, 0, [length, size]);
  }
  const byHead = Array.from({ length: heads }, (_, head) => attend(head * size));
  return emit('Add', [concat(byHead, 1, [length, width]), values.means]);
}

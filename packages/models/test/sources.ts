import { denseTable } from '@noisegrid/features';
import { fitScaling, scalerOf } from '../src/index.ts';

/** A source of one variant from plain rows, scaled on the `training` ones. */
export function sourceOf(
  rows,
  { parts = [rows[0].length], training = [...rows.keys()], remembered = 0 } = {},
) {
  const table = denseTable(rows.length, 1, parts);
  table.rows.values.set(rows.flat());
  return { table, variants: [0], scaler: scalerOf(table, fitScaling(table.rows, training), remembered) };
}

import { cellAt, cellCount, type Position } from '@noisegrid/metrics';
import { PLANES, SCORE_UNIT, type ExplorerData } from '../explorer-data.ts';

export type Result = ExplorerData['results'][number];

/** The run and what the controls have chosen from it. */
export interface View {
  data: ExplorerData;
  numbers: Int32Array;
  result: Result;
  /** The results with the chosen training. */
  rivals: Result[];
  plane: number;
  metric: string;
  face: number;
  floor: number;
}

export async function unpack({ packed }: ExplorerData): Promise<Int32Array> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const numbers = new Int32Array(
    await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer(),
  );
  for (let at = 1; at < numbers.length; at++) numbers[at]! += numbers[at - 1]!;
  return numbers;
}

export const numberAt = (
  { data: { levels }, numbers }: View,
  { axes, at }: Pick<Result, 'axes' | 'at'>,
  plane: number,
  position: Position,
): number => numbers[at + plane * cellCount(levels, axes) + cellAt(levels, axes, position)]!;

export const scoreAt = (view: View, result: Result, plane: number, position: Position): number =>
  numberAt(view, result, plane, position) * SCORE_UNIT;

/** Only macro-F1 has intervals and a floor. */
export const showsMacroF1 = ({ plane }: View): boolean => plane === PLANES.macroF1;

import { quantile } from './envelope.ts';
import { framesIn, type Frames } from './frames.ts';
import type { Range, Room } from './room.ts';
import { decibels } from './snr.ts';

/** Whether the recording is muted within an utterance, or within 0.2 s of it. */
export function bordersMuting({ numbers, total }: Frames, { from, to }: Range): boolean {
  const first = Math.max(-1, from - framesIn(0.2));
  const last = Math.min(numbers.length, to + framesIn(0.2));
  return (numbers[last] ?? total) - (numbers[first] ?? -1) > last - first;
}

/** An utterance has almost no frames in this many dB over its pauses if a gate turned those down. */
const VOID = 27;

/**
 * Whether the pauses around an utterance seem turned down by a gate. Speech fades through every level to the room's
 * noise, whereas a gate jumps from the noise to far under it. The treble tells a jump from a tone that stops short.
 */
export function seemsGated({ level, treble }: Room, { from, to }: Range): boolean {
  const start = Math.max(0, from - framesIn(1));
  const end = to + framesIn(1);
  const closed = quantile(level.subarray(start, end), 0.05);
  const isOpen = (_: number, at: number): boolean => level[from + at]! > closed + 10;
  const lowest = (values: Float64Array): number => quantile(values.subarray(from, to).filter(isOpen), 0.05);
  if (!(lowest(level) - closed > VOID)) return false;
  return decibels(lowest(treble) / quantile(treble.subarray(start, end), 0.05)) > VOID;
}

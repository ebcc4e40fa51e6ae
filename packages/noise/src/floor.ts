import { framesIn } from './frames.ts';
import type { Range, Room } from './room.ts';
import { decibels } from './snr.ts';

/** The noise under an utterance. */
export interface Floor {
  power: number;
  /** How far the frames' mean power is over their mean level, in dB: 0 for a steady noise, about 1 for babble, more for speech. */
  unevenness: number;
  /** How far it is over the utterance's own dips, in dB: up to about 10 for a noise that goes on under the speech. */
  height: number;
  /** The standard error of the utterance's mean power less this floor. */
  error: number;
}

/** Where to look for a floor. */
export interface Search {
  /** 1 for each frame that may be taken as noise. */
  silent: Uint8Array;
  /** Seconds on each side of the utterance. A frame counts less with distance, down to a thirtieth there. */
  reach: number;
  /** The frames must count for as much as this many seconds right beside the utterance. */
  least: number;
  /** Whether frames count whatever their dips. */
  anyLevel?: boolean;
  /** Whether the noise is taken to be the same all through the utterance. */
  steady?: boolean;
}

/** A pause counts less the further its dips are from the utterance's, by a bell of this width in dB. So the other side of a step does not count. */
const ALIKE = 4;

/** The noise may change within an utterance, so each quarter of its dips gets a floor of its own. */
const QUARTERS = [0.125, 0.375, 0.625, 0.875];
const LOWEST = [0.05];

/** A swell of the noise lasts about this many frames. */
const SWELL = framesIn(0.1);

/** The weighted mean of the silent frames that are near an utterance and have dips near `dip`. */
function floorAt({ power, level, dips }: Room, { from, to }: Range, search: Search, dip: number) {
  const reach = framesIn(search.reach);
  let weights = 0;
  let squaredWeights = 0;
  let powers = 0;
  let levels = 0;
  for (let at = Math.max(0, from - reach); at < Math.min(power.length, to + reach); at++) {
    if (!search.silent[at]) continue;
    const distance = Math.max(0, from - at, at - to) / reach;
    const difference = search.anyLevel ? 0 : (dips[at]! - dip) / ALIKE;
    const weight = Math.exp(-3.4 * distance - 0.5 * difference * difference);
    weights += weight;
    squaredWeights += weight * weight;
    powers += weight * power[at]!;
    levels += weight * level[at]!;
  }
  const mean = powers / weights;
  const unevenness = Math.max(0, decibels(mean) - levels / weights);
  // As for powers that are log-normal.
  const relativeVariance = 10 ** (unevenness / 5) - 1;
  const frames = weights ** 2 / squaredWeights;
  const error = mean * Math.sqrt(relativeVariance * SWELL * (1 / frames + 1 / (to - from)));
  return { weights, power: mean, unevenness, height: decibels(mean) - dip, error };
}

/** The noise around an utterance. Undefined if the search finds too little. */
export function floorAround(room: Room, utterance: Range, search: Search): Floor | undefined {
  const dips = room.dips.slice(utterance.from, utterance.to).sort();
  const floors = (search.steady ? LOWEST : QUARTERS).map((share) =>
    floorAt(room, utterance, search, dips[Math.floor(share * dips.length)]!),
  );
  const known = floors.filter(({ weights }) => weights >= framesIn(search.least));
  if (known.length === 0) return undefined;
  const mean = (key: keyof Floor): number => known.reduce((sum, floor) => sum + floor[key], 0) / known.length;
  return {
    power: mean('power'),
    unevenness: mean('unevenness'),
    height: mean('height'),
    error: mean('error'),
  };
}

import { band } from './band.ts';
import { clipping } from './clipping.ts';
import type { Corruption, Surroundings } from './corruption.ts';
import { dropouts } from './dropouts.ts';
import { room } from './room.ts';

const CORRUPTIONS = { room, band, clip: clipping, dropouts };

/** A setting for some of the corruptions. */
export type Acoustics = {
  [Name in keyof typeof CORRUPTIONS]?: (typeof CORRUPTIONS)[Name]['neutral'];
};

/** What a device does to all that reaches it, in the physical order. A room comes before the added noise. */
const DEVICE = ['band', 'clip', 'dropouts'] as const;

function applyAll(
  names: readonly (keyof Acoustics)[],
  samples: Float32Array,
  acoustics: Acoustics,
  surroundings: Surroundings,
): Float32Array {
  let result = samples;
  for (const name of names) {
    const corruption: Corruption<unknown> = CORRUPTIONS[name];
    if (acoustics[name] !== undefined) result = corruption.apply(result, acoustics[name], surroundings);
  }
  return result;
}

export const inRoom = (
  speech: Float32Array,
  acoustics: Acoustics,
  surroundings: Surroundings,
): Float32Array => applyAll(['room'], speech, acoustics, surroundings);

export const throughDevice = (
  mixture: Float32Array,
  acoustics: Acoustics,
  surroundings: Surroundings,
): Float32Array => applyAll(DEVICE, mixture, acoustics, surroundings);

export const hasDevice = (acoustics: Acoustics): boolean =>
  DEVICE.some((name) => acoustics[name] !== undefined);

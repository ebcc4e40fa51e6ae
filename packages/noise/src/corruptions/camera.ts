/** A worse camera than the one that made a video. Whatever is left out stays as it was. */
export interface Camera {
  /** The picture is shrunk until the usual face is this wide. It is never enlarged. */
  face_pixels?: number;
  /** The deviation of a Gaussian blur, as a share of the face's width. */
  blur?: number;
  /** The share of the light that is left. */
  light?: number;
  /** H.264's constant rate factor. */
  crf?: number;
}

/** Pixel values are light to the power of one over this. */
const GAMMA = 2.2;

/** The deviation of the sensor's noise in the dark, in grey levels. */
const DARK_NOISE = 6;

/** ffmpeg's strength of noise is this many deviations. */
const STRENGTH = Math.sqrt(3);

function lightFilters(light: number, seed: number): string[] {
  const gain = (light ** (1 / GAMMA)).toFixed(5);
  const towards = (level: number): string => `${level}+(val-${level})*${gain}+0.5`;
  const strength = Math.round(STRENGTH * DARK_NOISE * Math.sqrt(1 - light));
  return [
    `lutyuv=y=${towards(16)}:u=${towards(128)}:v=${towards(128)}`,
    `noise=all_strength=${strength}:all_flags=t:all_seed=${seed}`,
  ];
}

/** The ffmpeg filters that give a camera's picture before compression: its lens, its sensor's size, and then its light. */
export function cameraFilters(camera: Camera, faceSize: number, seed: number): string[] {
  const { face_pixels: pixels = Infinity, blur = 0, light = 1 } = camera;
  const filters: string[] = [];
  if (blur > 0) filters.push(`gblur=sigma=${(blur * faceSize).toFixed(4)}:sigmaV=-1:steps=3`);
  if (pixels < faceSize) {
    const half = (pixels / faceSize / 2).toFixed(6);
    filters.push(`scale=2*ceil(iw*${half}-0.5):2*ceil(ih*${half}-0.5):flags=area`);
  }
  if (light < 1) filters.push(...lightFilters(light, seed));
  return filters;
}

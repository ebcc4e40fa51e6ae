/** Where a head is, in millimetres from the camera. Negative x is image left. NaN is unknown. */
export interface Place {
  x: number;
  y: number;
  z: number;
}

/** The least distance between two people's heads, in millimetres. */
export const APART = 120;

/** The ratio by which two fits of one face may differ in depth, which a tracker only guesses from its size. */
const DEPTH_ERROR = 1.3;

/** Whether two faces are too close together to be two people. Never where their places are unknown. */
export function isSameHead(a: Place, b: Place): boolean {
  const ratio = a.z > 0 && b.z > 0 ? a.z / b.z : 1;
  if (ratio > DEPTH_ERROR || ratio < 1 / DEPTH_ERROR) return false;
  // An error in depth moves a face along the camera's line of sight, so compare them at one depth.
  const scale = Math.sqrt(ratio);
  const across = a.x / scale - b.x * scale;
  const down = a.y / scale - b.y * scale || 0;
  return across * across + down * down < APART * APART;
}

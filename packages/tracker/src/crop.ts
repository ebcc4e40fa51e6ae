import type { Frame } from '@noisegrid/corpus';

/** A square of the frame, in pixels, turned clockwise about its centre by `angle` radians. */
export interface Region {
  x: number;
  y: number;
  size: number;
  angle: number;
}

/** Three planes for a network to read. */
export interface Picture {
  width: number;
  height: number;
  planes: Float32Array;
  order: 'rgb' | 'bgr';
  /** The value of full brightness. */
  white: number;
}

/** Where a picture lies on the frame: its top left corner, and the step to the next pixel of a row. In the frame's pixels. */
export interface Placement {
  left: number;
  top: number;
  stepX: number;
  stepY: number;
}

export function placementOf({ x, y, size, angle }: Region, side: number): Placement {
  const stepX = (size / side) * Math.cos(angle);
  const stepY = (size / side) * Math.sin(angle);
  return { left: x - ((stepX - stepY) * side) / 2, top: y - ((stepX + stepY) * side) / 2, stepX, stepY };
}

/** A colour is looked up among this many steps from black to white. */
const LEVELS = 1024;

/** The steps from 1.5 times the range below black to as far above white, held to 0 to 1. A table has no branches to mispredict. */
const CLAMPED = Float32Array.from({ length: 4 * LEVELS }, (_, level) =>
  Math.min(1, Math.max(0, level / LEVELS - 1.5)),
);

/** BT.601's weights from limited-range values to those steps. */
const LUMA = LEVELS / 219;
const RED_FROM_V = (1.402 * LEVELS) / 224;
const GREEN_FROM_U = (-0.344136 * LEVELS) / 224;
const GREEN_FROM_V = (-0.714136 * LEVELS) / 224;
const BLUE_FROM_U = (1.772 * LEVELS) / 224;

/** Positions and steps are whole numbers of 65,536ths, which makes the loop over pixels much faster. */
const fixed = (value: number): number => Math.round(value * 65_536) | 0;

/** Fills `picture` from the frame: brightness between the four nearest pixels, colour from the nearest. The frame's edge is repeated beyond it. */
export function crop(
  { width, height, pixels }: Frame,
  { left, top, stepX, stepY }: Placement,
  picture: Picture,
): void {
  const { planes, white, width: columns, height: rows } = picture;
  const green = columns * rows;
  const red = picture.order === 'rgb' ? 0 : 2 * green;
  const blue = 2 * green - red;
  const uPlane = width * height;
  const vPlane = uPlane + (uPlane >> 2);
  const lastX = (fixed(width - 1) - 1) | 0;
  const lastY = (fixed(height - 1) - 1) | 0;
  const acrossX = fixed(stepX) | 0;
  const acrossY = fixed(stepY) | 0;
  const lumaWeight = fixed(LUMA / 256) | 0;
  const black = fixed(1.5 * LEVELS + 0.5 - 16 * LUMA) | 0;
  const redFromV = fixed(RED_FROM_V) | 0;
  const greenFromU = fixed(GREEN_FROM_U) | 0;
  const greenFromV = fixed(GREEN_FROM_V) | 0;
  const blueFromU = fixed(BLUE_FROM_U) | 0;
  const colours = white === 1 ? CLAMPED : CLAMPED.map((value) => white * value);
  for (let row = 0; row < rows; row++) {
    let nextX = fixed(left + stepX / 2 - (row + 0.5) * stepY - 0.5);
    let nextY = fixed(top + stepY / 2 + (row + 0.5) * stepX - 0.5);
    const end = (row + 1) * columns;
    for (let pixel = row * columns; pixel < end; pixel++) {
      const x = Math.min(lastX, Math.max(0, nextX));
      const y = Math.min(lastY, Math.max(0, nextY));
      nextX = (nextX + acrossX) | 0;
      nextY = (nextY + acrossY) | 0;

      const above = (Math.imul(y >> 16, width) + (x >> 16)) | 0;
      const below = (above + width) | 0;
      const rightShare = (x >> 8) & 255;
      const upperLeft = pixels[above]!;
      const lowerLeft = pixels[below]!;
      const upper = (upperLeft << 8) + Math.imul(pixels[above + 1]! - upperLeft, rightShare);
      const lower = (lowerLeft << 8) + Math.imul(pixels[below + 1]! - lowerLeft, rightShare);
      const luma = upper + (Math.imul(lower - upper, (y >> 8) & 255) >> 8);
      const grey = black + Math.imul(luma, lumaWeight);

      const chroma = (Math.imul((y + 32_768) >> 17, width >> 1) + ((x + 32_768) >> 17)) | 0;
      const u = pixels[uPlane + chroma]! - 128;
      const v = pixels[vPlane + chroma]! - 128;
      planes[red + pixel] = colours[(grey + Math.imul(redFromV, v)) >> 16]!;
      planes[green + pixel] = colours[(grey + Math.imul(greenFromU, u) + Math.imul(greenFromV, v)) >> 16]!;
      planes[blue + pixel] = colours[(grey + Math.imul(blueFromU, u)) >> 16]!;
    }
  }
}

import type { Frame } from './face.ts';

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

/** Positions are counted in 65,536ths of a pixel. */
const ONE = 1 << 16;

/** BT.601's weights from limited-range levels to colours of 0 to 1. */
const LUMA = 1 / 219;
const RED_FROM_V = 1.402 / 224;
const GREEN_FROM_U = -0.344136 / 224;
const GREEN_FROM_V = -0.714136 / 224;
const BLUE_FROM_U = 1.772 / 224;

/** Every level of a colour, from far below black to far above white, held to 0 to 1. A table has no branches to mispredict. */
const LEVELS = 1024;
const CLAMPED = Float32Array.from({ length: 4 * LEVELS }, (_, level) =>
  Math.min(1, Math.max(0, level / LEVELS - 1.5)),
);
const BLACK = 1.5 * LEVELS + 0.5;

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
  const lastX = (width - 1) * ONE - 1;
  const lastY = (height - 1) * ONE - 1;
  const acrossX = Math.round(stepX * ONE) | 0;
  const acrossY = Math.round(stepY * ONE) | 0;
  for (let row = 0; row < rows; row++) {
    let nextX = Math.round((left + stepX / 2 - (row + 0.5) * stepY - 0.5) * ONE) | 0;
    let nextY = Math.round((top + stepY / 2 + (row + 0.5) * stepX - 0.5) * ONE) | 0;
    const end = (row + 1) * columns;
    for (let pixel = row * columns; pixel < end; pixel++) {
      const x = Math.min(lastX, Math.max(0, nextX));
      const y = Math.min(lastY, Math.max(0, nextY));
      nextX = (nextX + acrossX) | 0;
      nextY = (nextY + acrossY) | 0;

      const above = (y >> 16) * width + (x >> 16);
      const below = above + width;
      const rightShare = (x >> 8) & 255;
      const upper = (pixels[above]! << 8) + (pixels[above + 1]! - pixels[above]!) * rightShare;
      const lower = (pixels[below]! << 8) + (pixels[below + 1]! - pixels[below]!) * rightShare;
      const luma = (upper << 8) + (lower - upper) * ((y >> 8) & 255);
      const grey = (luma - 16 * ONE) * ((LUMA * LEVELS) / ONE) + BLACK;

      const chroma = ((y + ONE / 2) >> 17) * (width >> 1) + ((x + ONE / 2) >> 17);
      const u = (pixels[uPlane + chroma]! - 128) * LEVELS;
      const v = (pixels[vPlane + chroma]! - 128) * LEVELS;
      planes[red + pixel] = white * CLAMPED[(grey + RED_FROM_V * v) | 0]!;
      planes[green + pixel] = white * CLAMPED[(grey + GREEN_FROM_U * u + GREEN_FROM_V * v) | 0]!;
      planes[blue + pixel] = white * CLAMPED[(grey + BLUE_FROM_U * u) | 0]!;
    }
  }
}

import { shape } from './dom.ts';
import { GREY, PAPER } from './palette.ts';

/** An entry of a legend: a line if it has `dash`, a dot if `isDot`, and else a swatch. */
export interface Key {
  label: string;
  colour: string;
  dash?: string;
  isDot?: boolean;
  width?: number;
  opacity?: number;
}

export interface Caption {
  title: string;
  subtitle?: string;
  keys?: Key[];
  /** A continuous scale of colours, with the values at its two ends. */
  ramp?: { colours: string[]; low: string; high: string };
  /** The name of the saved file. Default: the title. */
  name?: string;
}

export const FONT = { family: 'Helvetica, Arial, sans-serif', size: 12 };
const TITLE_SIZE = 14;
const LINE_HEIGHT = 16;
const MARGIN = 4;

const ruler = document.createElement('canvas').getContext('2d')!;

export function textWidth(text: string, font = `${FONT.size}px`): number {
  ruler.font = `${font} ${FONT.family}`;
  return ruler.measureText(text).width;
}

function wrap(text: string, width: number, font?: string): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, font) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function drawKey(group: Element, key: Key, x: number, y: number): void {
  shape(group, 'text', { x: x + 32, y }, key.label);
  if (key.isDot) {
    shape(group, 'circle', { cx: x + 20, cy: y - 4, r: 4.5, fill: key.colour, stroke: PAPER });
    return;
  }
  const stroke = {
    stroke: key.colour,
    'stroke-width': key.dash === undefined ? 10 : (key.width ?? 2),
    'stroke-opacity': key.opacity ?? 1,
    'stroke-dasharray': key.dash || 'none',
  };
  shape(group, 'line', { x1: x, x2: x + 28, y1: y - 4, y2: y - 4, ...stroke });
}

/** Returns where the ramp ends. */
function drawRamp(group: Element, { colours, low, high }: NonNullable<Caption['ramp']>, y: number): number {
  shape(group, 'text', { x: MARGIN, y }, low);
  const start = MARGIN + textWidth(low) + 4;
  for (const [step, fill] of colours.entries())
    shape(group, 'rect', { x: start + 3 * step, y: y - 10, width: 3.5, height: 11, fill });
  const end = start + 3 * colours.length + 4;
  shape(group, 'text', { x: end, y }, high);
  return end + textWidth(high) + 14;
}

/** A figure's title, subtitle and legend, wrapped to its width. */
export function drawCaption({ title, subtitle = '', keys = [], ramp }: Caption, width: number) {
  const group = shape(document.createElement('div'), 'g', { 'text-anchor': 'start' });
  const room = width - 2 * MARGIN;
  let y = 0;
  for (const line of wrap(title, room, `bold ${TITLE_SIZE}px`)) {
    y += LINE_HEIGHT + 1;
    shape(group, 'text', { x: MARGIN, y, 'font-size': TITLE_SIZE, 'font-weight': 'bold' }, line);
  }
  for (const line of wrap(subtitle, room)) {
    y += LINE_HEIGHT;
    shape(group, 'text', { x: MARGIN, y, fill: GREY }, line);
  }
  if (keys.length > 0 || ramp) y += LINE_HEIGHT + 4;
  let x = ramp ? drawRamp(group, ramp, y) : MARGIN;
  for (const key of keys) {
    const keyWidth = 32 + textWidth(key.label);
    if (x > MARGIN && x + keyWidth > room) {
      x = MARGIN;
      y += LINE_HEIGHT;
    }
    drawKey(group, key, x, y);
    x += keyWidth + 12;
  }
  return { group, height: y };
}

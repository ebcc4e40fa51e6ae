import * as Plot from '@observablehq/plot';
import { drawCaption, FONT, type Caption } from './caption.ts';
import { element, saveButton } from './dom.ts';
import { INK, PAPER } from './palette.ts';

/** In pixels. A narrow screen gets a narrower drawing, so that its text keeps its size. */
const FULL_WIDTH = 540;
const LEAST_WIDTH = 280;

export const figureWidth = (): number =>
  Math.max(LEAST_WIDTH, Math.min(FULL_WIDTH, document.querySelector('h1')!.clientWidth));

/** Calls `redraw` whenever figures need another width. */
export function onResize(redraw: () => void): void {
  let width = figureWidth();
  addEventListener('resize', () => {
    if (figureWidth() === width) return;
    width = figureWidth();
    redraw();
  });
}

export const CENTRED = { labelAnchor: 'center', labelArrow: 'none' } as const;

export type Drawing = SVGSVGElement & Plot.Plot;

function draw(caption: Caption, options: Plot.PlotOptions, width: number): Drawing {
  const synthetic = 'synthetic' in document.body.dataset ? 'Synthetic data.' : '';
  const subtitle = [caption.subtitle, synthetic].filter(Boolean).join(' ');
  const { group, height } = drawCaption({ ...caption, subtitle }, width);
  const marginTop = height + 16;
  const svg = Plot.plot({
    width,
    marginLeft: 52,
    marginBottom: 40,
    style: { fontFamily: FONT.family, fontSize: `${FONT.size}px`, background: PAPER, color: INK },
    ariaLabel: `${caption.title}. ${subtitle}`,
    ...options,
    marginTop,
    height: (options.height ?? 280) + marginTop,
  }) as Drawing;
  svg.append(group);
  return svg;
}

/** A plot whose title and legend are inside its SVG, so that the saved file stands alone. That is always of full width. */
export function figure(caption: Caption, optionsAt: (width: number) => Plot.PlotOptions) {
  const drawAt = (width: number): Drawing => draw(caption, optionsAt(width), width);
  const svg = drawAt(figureWidth());
  const save = saveButton(caption.name ?? caption.title, 'svg', () =>
    new XMLSerializer().serializeToString(drawAt(FULL_WIDTH)),
  );
  return { node: element('figure', svg, save), svg };
}

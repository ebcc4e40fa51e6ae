/** The page's style swaps these three in dark mode. A saved figure keeps them. */
export const INK = '#1b1f23';
export const PAPER = '#fff';
export const GREY = '#555d66';

/** Okabe and Ito's palette, which colour-blind readers can tell apart, and then five more. */
const COLOURS = [
  ...['#0072b2', '#e69f00', '#009e73', '#d55e00', '#56b4e9', '#cc79a7', INK],
  ...['#8c7a00', '#8a5cd6', '#b0305c', '#7fb800', '#8d949b'],
];

/** Dashes keep the lines apart in grey too. */
const DASHES = ['', '7 3', '2 2', '9 3 2 3', '4 4', '13 3', '7 2 2 2 2 2'];

export const colourOf = (series: number): string => COLOURS[series % COLOURS.length]!;
export const dashOf = (series: number): string => DASHES[series % DASHES.length]!;

export * from './jackknife.ts';
export * from './scores.ts';
export * from './surface.ts';
export * from './results.ts';

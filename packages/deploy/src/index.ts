export * from './corrupt.ts';
export * from './export.ts';
export * from './format.ts';
export * from './new-folder.ts';
export * from './predict.ts';
export * from './refit.ts';
export * from './labels-csv.ts';

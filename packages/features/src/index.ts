export * from './acoustic.ts';
export * from './descriptors.ts';
export * from './face.ts';
export * from './table.ts';
export * from './tfidf.ts';
export * from './terms.ts';
export * from './row-finder.ts';
export * from './table-filler.ts';

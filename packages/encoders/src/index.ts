export { contentKey } from './cache.ts';
export * from './embed.ts';
export * from './fine-tune.ts';
export type { DownloadOptions } from './hub.ts';
export { findModel, layerSize, type Pretrained } from './model.ts';
export * from './silero.ts';
export type { Tensors } from './transformer.ts';
export { textEncoder } from './text.ts';
export { audioEncoder } from './wav2vec.ts';

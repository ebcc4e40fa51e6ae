export type { DownloadOptions } from './hub.ts';
export * from './silero.ts';

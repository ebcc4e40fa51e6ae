import manifest from '../../../package.json' with { type: 'json' };

declare const NOISEGRID_BUILD: string | undefined;

export const VERSION: string = manifest.version;

/** A hash of the source, set by the build. It is part of every task's key, so other code never reuses a result. */
export const BUILD: string = typeof NOISEGRID_BUILD === 'string' ? NOISEGRID_BUILD : 'source';

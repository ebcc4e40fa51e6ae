import { join } from 'node:path';
import { fixture } from '../fixtures/files.ts';

/** Whether to repeat the slowest checks with a second model, as the figures in the docs need. */
export const isThorough = Boolean(process.env.NOISEGRID_THOROUGH);

/** A path in the real data. */
export const data = (path) => join(process.env.NOISEGRID_DATA ?? fixture('../../shared/data'), path);

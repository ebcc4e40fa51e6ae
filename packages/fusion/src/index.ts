import type { Fusion } from '@noisegrid/models';
import { crossAttention } from './cross-attention.ts';
import { early } from './early.ts';
import { late } from './late.ts';
import { tensor } from './tensor.ts';

export { fusionChecks } from './conformance.ts';
export { tensorFusion } from './tensor.ts';

export const fusions: Record<string, Fusion> = { early, late, tensor, 'cross-attention': crossAttention };

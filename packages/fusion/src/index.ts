import type { Fusion } from '@noisegrid/models';
import { adaptive, adaptiveConstant } from './adaptive.ts';
import { crossAttention } from './cross-attention.ts';
import { early } from './early.ts';
import { late } from './late.ts';
import { tensor } from './tensor.ts';

export { checkFusion, type FusionFailure } from './conformance.ts';
export { loadFusion } from './module.ts';

export const fusions: Record<string, Fusion> = {
  early,
  late,
  tensor,
  'cross-attention': crossAttention,
  adaptive,
  'adaptive-constant': adaptiveConstant,
};

/** The paper's four fusions, and those that run unless a study names its models. */
export const PAPER_FUSIONS = ['early', 'late', 'tensor', 'cross-attention'];
export const DEFAULT_FUSIONS = [...PAPER_FUSIONS, 'adaptive'];

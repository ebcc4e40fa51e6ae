import type { Analysis } from '../analysis.ts';
import { linesOf } from '../lines.ts';
import type { ModelAnalysis } from '../model-analysis.ts';
import type { RunSummary } from '../results.ts';
import { chosenOf } from './verdict.ts';

/**
 * The SNR axis that adds steps of 1 dB around the limits of the chosen model, and of audio alone, to a default
 * axis with wider steps. Undefined if there is nothing to add.
 */
export function refinedSnrs(summary: RunSummary, { models, verdict }: Analysis): string | undefined {
  const chosen = chosenOf(verdict, models);
  const line = linesOf(summary.levels).find(({ axis }) => axis === 'snr');
  if (!chosen || !line || !summary.hasWideSnrSteps) return undefined;
  const onLine = ({ lines }: ModelAnalysis) => lines.find((limits) => limits.line === 'snr');
  const alone = models.filter((_, place) => summary.models[place]!.axes.join() === 'snr');
  const limits = [onLine(chosen)?.limit, ...alone.map((model) => onLine(model)!.ownLimit)];

  const levels = summary.levels.snr.map(({ level }) => level ?? Infinity);
  const ranges = new Set<string>();
  for (const limit of limits) {
    if (typeof limit?.at !== 'number') continue;
    const crossing = limit.at;
    const noisier = line.x.findIndex((snr) => snr < crossing);
    const from = levels[noisier]!;
    const to = levels[noisier - 1]!;
    if (to - from > 1) ranges.add(`${from}:${to}:1`);
  }
  if (ranges.size === 0) return undefined;
  const step = levels[1]! - levels[2]!;
  return ['clean', `${levels.at(-1)}:${levels[1]}:${step}`, ...ranges].join();
}

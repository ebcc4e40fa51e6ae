import { SAMPLE_RATE } from '@noisegrid/corpus';
import { contentKey } from '@noisegrid/encoders';
import { readCues, saveCues } from './cache.ts';
import { openListener, recogniserOf } from './list.ts';
import type { Cue, Sound, SpeechModel } from './recogniser.ts';
import { LONGEST_WINDOW, SHORTEST_WINDOW, windowsOf } from './windows.ts';

/** The cues of each window, by the key of its samples. Each batch is saved as it ends, so a stopped run loses little. */
async function hearAll(model: SpeechModel, windows: Map<string, Float32Array>): Promise<Map<string, Cue[]>> {
  const heard = new Map<string, Cue[]>();
  const missing: string[] = [];
  for (const key of windows.keys()) {
    const cues = await readCues(model, key);
    if (cues) heard.set(key, cues);
    else missing.push(key);
  }
  if (missing.length === 0) return heard;

  const listener = await openListener(model);
  try {
    while (missing.length > 0) {
      const keys = missing.splice(0, listener.batchSize);
      const results = await listener.hear(keys.map((key) => windows.get(key)!));
      for (const [row, key] of keys.entries()) {
        heard.set(key, results[row]!);
        await saveCues(model, key, results[row]!);
      }
    }
  } finally {
    await listener.dispose();
  }
  return heard;
}

/** Times are rounded to the sample, so that a window's last cue ends no later than the next one's first begins. */
function delayed({ text, span }: Cue, samples: number): Cue {
  const later = (seconds: number): number => (Math.round(seconds * SAMPLE_RATE) + samples) / SAMPLE_RATE;
  return { text, span: { start: later(span.start), end: later(span.end) } };
}

/**
 * The cues of each mixture of each sound, from the cache where they are there. They depend only on the model,
 * that mixture and its guide. The weights are loaded once for a call, so give it minutes of work.
 */
export async function transcribe(model: SpeechModel, sounds: Sound[]): Promise<Cue[][][]> {
  const windows = new Map<string, Float32Array>();
  const layouts = sounds.map(({ guide, mixtures }) => {
    if (mixtures.some(({ length }) => length !== guide.length))
      throw new RangeError('A mixture must be as long as its guide.');
    const layout = mixtures.map((): { key: string; start: number }[] => []);
    for (const { start, end } of windowsOf(guide)) {
      for (const [level, mixture] of mixtures.entries()) {
        const samples = mixture.subarray(start, end);
        const key = contentKey(samples);
        windows.set(key, samples);
        layout[level]!.push({ key, start });
      }
    }
    return layout;
  });
  const heard = await hearAll(model, windows);
  return layouts.map((layout) =>
    layout.map((parts) =>
      parts.flatMap(({ key, start }) => heard.get(key)!.map((cue) => delayed(cue, start))),
    ),
  );
}

/** About how long one core takes to transcribe sounds of these lengths, each at this many levels, with nothing cached. */
export function transcriptionSeconds(model: SpeechModel, seconds: number[], mixtures: number): number {
  if (seconds.length === 0 || mixtures === 0) return 0;
  const cost = recogniserOf(model).cost(model);
  const usualWindow = (LONGEST_WINDOW + SHORTEST_WINDOW) / 2;
  let total = 0;
  for (const length of seconds) {
    const windows = length > LONGEST_WINDOW ? Math.ceil(length / usualWindow) : 1;
    total += windows * cost.window + length * cost.second;
  }
  return cost.load + mixtures * total;
}

import { extensionOf, readText } from '../files.ts';
import type { Tier } from './tier.ts';

const PARSERS: Record<string, (file: string, text: string) => Promise<Tier[]>> = {
  eaf: async (file, text) => (await import('./elan.ts')).parseElan(file, text),
  textgrid: async (file, text) => (await import('./textgrid.ts')).parseTextGrid(file, text),
  vtt: async (file, text) => (await import('./captions.ts')).parseCaptions(file, text, 'vtt'),
  srt: async (file, text) => (await import('./captions.ts')).parseCaptions(file, text, 'srt'),
  json: async (file, text) => (await import('./whisper.ts')).parseWhisper(file, text),
};

export const isTranscript = (file: string): boolean => Object.hasOwn(PARSERS, extensionOf(file));

/** The tiers of a timed transcript, without their empty annotations. */
export async function readTiers(file: string, encoding?: string): Promise<Tier[]> {
  const tiers = await PARSERS[extensionOf(file)]!(file, await readText(file, encoding));
  return tiers.map((tier) => ({
    ...tier,
    annotations: tier.annotations
      .map((each) => ({ ...each, text: each.text.replaceAll(/\s+/g, ' ').trim() }))
      .filter(({ text }) => text),
  }));
}

import { canonical } from '../cells.ts';
import { overlapOf } from '../corpus.ts';
import { extensionOf, readText } from '../files.ts';
import { InputError, quoteSome } from '../problems.ts';
import type { Table } from '../table.ts';
import { bestOf, timeline } from '../timeline.ts';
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

const matchesName = (pattern: string, name: string): boolean =>
  new RegExp(
    `^${canonical(pattern)
      .replaceAll(/[^\w\s*]/g, '\\$&')
      .replaceAll('*', '.*')}$`,
  ).test(canonical(name));

/** Whether a label that lasts for `span` belongs to an utterance: they share half of the shorter one. */
export const coversHalf = (a: { start: number; end: number }, b: typeof a): boolean =>
  overlapOf(a, b) >= Math.min(a.end - a.start, b.end - b.start) / 2;

/**
 * A transcript as an utterance table in time order. Every top-level tier that holds no labels is talk.
 * A label tier serves the tier that it depends on, or the speaker that it is named after, or else everyone.
 */
export function transcriptTable(file: string, tiers: Tier[], labelPatterns: string[]): Table {
  const labelTiers = tiers.filter(({ name }) => labelPatterns.some((pattern) => matchesName(pattern, name)));
  if (labelPatterns.length > 0 && labelTiers.length === 0) {
    const cause = `no tier is named ${quoteSome(labelPatterns)}; its tiers are ${quoteSome(
      tiers.map(({ name }) => name),
      20,
    )}.`;
    throw new InputError({ file, cause, fix: 'Correct labels.tier.' });
  }
  const talk = tiers.filter((tier) => !tier.parent && !labelTiers.includes(tier));
  const words = (name: string): string =>
    ` ${canonical(name)
      .split(/[^\p{L}\p{N}]+/u)
      .join(' ')
      .trim()} `;
  const ownersOf = (labels: Tier): Tier[] => {
    const owners = talk.filter(({ name, speaker }) =>
      labels.parent
        ? name === labels.parent
        : speaker === labels.speaker || words(labels.name).includes(words(speaker ?? name)),
    );
    return owners.length > 0 ? owners : talk;
  };

  const rows = talk.flatMap((tier) => {
    const labelsDuring = timeline(
      labelTiers.filter((labels) => ownersOf(labels).includes(tier)).flatMap((labels) => labels.annotations),
    );
    return tier.annotations.map(({ span, text, row }) => {
      const label = bestOf(
        labelsDuring(span).filter((each) => coversHalf(each.span, span)),
        (each) => overlapOf(each.span, span),
      );
      return {
        span,
        row,
        cells: [tier.name, tier.speaker ?? '', String(span.start), String(span.end), text, label?.text ?? ''],
      };
    });
  });
  return {
    file,
    columns: ['tier', 'speaker', 'start', 'end', 'text', ...(labelTiers.length > 0 ? ['label'] : [])],
    rows: rows
      .sort((a, b) => a.span.start - b.span.start)
      .map(({ row, cells }, at) => ({ row: row ?? at + 1, cells })),
  };
}

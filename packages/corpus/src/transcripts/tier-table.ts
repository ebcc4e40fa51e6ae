import { canonical } from '../cells.ts';
import { codeByTime, type Coding } from '../coding.ts';
import { nameParts, nameWithout } from '../names.ts';
import type { SourceTable } from '../rows.ts';
import { timeline } from '../timeline.ts';
import type { Annotation, Tier, Transcript } from './tier.ts';

interface Line extends Annotation {
  tier: Tier;
  codings: Coding[];
}

const wordsOf = (name: string): string[] => canonical(name).match(/[\p{L}\p{N}]+/gu) ?? [];
const holds = (name: string, part: string): boolean =>
  ` ${wordsOf(name).join(' ')} `.includes(` ${wordsOf(part).join(' ')} `);

/** What tells a talk tier's name from the others: the "A" of "A-speech" beside "B-speech". */
function ownWords(tier: Tier, talk: Tier[]): string {
  const others = new Set(talk.filter((other) => other !== tier).flatMap(({ name }) => wordsOf(name)));
  return wordsOf(tier.name)
    .filter((word) => !others.has(word))
    .join(' ');
}

/** The talk that a label tier is about: the tier that it depends on, or the speaker whom it names. Else none in particular. */
function ownersOf(labels: Tier, talk: Tier[]): Tier[] {
  const family = talk.filter(
    ({ name, parent }) => labels.parent !== undefined && (parent ?? name) === labels.parent,
  );
  const candidates = family.length > 0 ? family : talk;
  // The "A" of "coder A" is no speaker.
  const name = canonical(labels.name).replace(/(coder|rater|annotator)[\W_]*[\p{L}\p{N}]+/u, '');
  const tests = [
    ({ speaker }: Tier) => speaker !== undefined && speaker === labels.speaker,
    (tier: Tier) => holds(name, tier.speaker ?? tier.name),
    (tier: Tier) => ownWords(tier, talk) !== '' && holds(name, ownWords(tier, talk)),
  ];
  return tests.map((test) => candidates.filter(test)).find(({ length }) => length > 0) ?? family;
}

/** One coder's tiers for several speakers go by one name: theirs without the speaker's. */
function coderOf(labels: Tier, [owner]: Tier[], talk: Tier[]): string {
  if (!owner) return nameParts(labels.name).join(' ');
  return nameWithout(labels.name, [owner.speaker ?? '', owner.name, ownWords(owner, talk)]).join(' ');
}

/** Gives the lines that a label tier serves its codes. Returns how many of them belong to no line. */
function applyTier(labels: Tier, talk: Tier[], lines: Line[]): number {
  const owners = ownersOf(labels, talk);
  const served = owners.length > 0 ? lines.filter(({ tier }) => owners.includes(tier)) : lines;
  const during = timeline(served);
  const { cells, strays } = codeByTime(labels.annotations, ({ span }) => during(span));
  const name = coderOf(labels, owners, talk);
  const namesSpeaker = name !== nameParts(labels.name).join(' ');
  for (const line of served) {
    const taken = line.codings.some(({ coder }) => coder === name);
    const coder = taken ? canonical(labels.name) : name;
    line.codings.push({
      coder,
      source: namesSpeaker && coder ? coder : labels.name,
      cells: cells.get(line) ?? [],
    });
  }
  return strays.length;
}

/** A transcript as an utterance table in time order, and the number of its labels that belong to no utterance. */
export function tierTable(
  { file, recording, tiers }: Transcript,
  talk: Tier[],
  labelTiers: Tier[],
): { table: SourceTable; strays: number } {
  const lines = talk.flatMap((tier) =>
    tier.annotations.map((annotation): Line => ({ ...annotation, tier, codings: [] })),
  );
  lines.sort((a, b) => a.span.start - b.span.start);
  let strays = 0;
  for (const labels of labelTiers) strays += applyTier(labels, talk, lines);

  const named = recording === undefined ? [] : [recording];
  const columns = ['tier', 'speaker', 'start', 'end', 'text', ...named.map(() => 'recording')];
  if (labelTiers.length > 0) columns.push('label');
  const rows = lines.map(({ tier, span, text, row, codings }, index) => {
    const label = codings.flatMap(({ cells }) => cells)[0] ?? '';
    const cells = [
      tier.name,
      tier.speaker ?? '',
      String(span.start),
      String(span.end),
      text,
      ...named,
      label,
    ];
    return { row: row ?? index + 1, cells, codings };
  });
  return { table: { file, columns, rows, media: tiers[0]?.media }, strays };
}

import { canonical } from '../cells.ts';
import { groupBy } from '../corpus.ts';
import { nameParts } from '../names.ts';
import { InputError, quoteSome } from '../problems.ts';
import type { CorpusSettings } from '../settings.ts';
import type { Annotation, Tier, Transcript } from './tier.ts';

/** What people call a tier of talk, likeliest first. */
const TALK_WORDS = [
  /^(tx|txt|text|transcripts?|transcriptions?|orth|orthography|utterances?|speech|talk)$/,
  /^(words?|wd|w)$/,
];
const ASIDE_WORD =
  /^(ft|fte|translations?|gloss(es)?|ge|gl|mb|ps|pos|morph\p{L}*|phon\p{L}*|ipa|syllables?|comments?|notes?|remarks?|nt|markers?|gestures?|gaze|pitch|language)$/u;

/** Whether a tier says by its name that it is about the talk: a translation, a gloss, a comment. */
export const isAside = (name: string): boolean =>
  nameParts(name.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).some((part) => ASIDE_WORD.test(part));

/** Whether a tier only marks segments: it is empty, or its values differ in nothing but a number. */
function isSegmentation({ annotations }: Tier): boolean {
  const texts = annotations.map(({ text }) => text);
  const numbered = texts.filter((text) => /^\S*( \S*)?$/.test(text) && /\d\p{L}?$/u.test(text));
  return numbered.length >= 0.9 * texts.length && new Set(texts).size >= 0.9 * texts.length;
}

/** Of one speaker's dependent tiers, the one that holds the talk. */
function likeliestTalk(file: string, tiers: Tier[]): Tier {
  const byName = TALK_WORDS.map((word) =>
    tiers.filter(({ name }) => nameParts(name).some((part) => word.test(part))),
  );
  const likeliest = byName.find(({ length }) => length > 0) ?? tiers;
  if (likeliest.length === 1) return likeliest[0]!;
  throw new InputError({
    file,
    cause: `the tier "${tiers[0]!.parent}" only marks segments, and the talk could be on ${quoteSome(likeliest.map(({ name }) => name))}.`,
    fix: 'List the tiers of talk in corpus.where: { tier: [name] }.',
  });
}

/** A dependent tier's annotations as utterances. Words, and parts with no times of their own, are joined. */
function joinParts(tier: Tier): Tier {
  const { annotations } = tier;
  const ofWords = annotations.filter(({ text }) => !text.includes(' ')).length >= 0.9 * annotations.length;
  const placed = annotations.map((part) => ({ ...part, span: (ofWords && part.segment) || part.span }));
  const utterances = [...groupBy(placed, ({ span }) => `${span.start} ${span.end}`).values()].map(
    (parts): Annotation => ({ span: parts[0]!.span, text: parts.map(({ text }) => text).join(' ') }),
  );
  return { ...tier, annotations: utterances };
}

/** The values that `where` lists for a column, to keep or to leave out. */
function valuesIn(where: CorpusSettings['where'], column: string): Set<string> {
  const rule = Object.entries(where ?? {}).find(([key]) => canonical(key) === column)?.[1] ?? [];
  return new Set([typeof rule === 'object' && 'not' in rule ? rule.not : rule].flat().map(canonical));
}

export interface TalkOptions {
  labelTiers: Tier[];
  /** The names of other tiers that hold codes. */
  codeTiers: Set<string>;
  where: CorpusSettings['where'];
}

/**
 * The tiers that give rows: the top-level ones or, where those only mark segments, a dependent one for each speaker.
 * A tier that `where` names gives rows whatever it holds, for `where` to keep or leave out.
 */
export function talkTiers(
  { file, tiers }: Transcript,
  { labelTiers, codeTiers, where }: TalkOptions,
): Tier[] {
  const namedTiers = valuesIn(where, 'tier');
  const namedSpeakers = valuesIn(where, 'speaker');
  const isNamed = ({ name, parent }: Tier): boolean =>
    namedTiers.has(canonical(name)) || (!parent && namedSpeakers.has(canonical(name)));
  const listsTalk = Object.entries(where ?? {}).some(
    ([key, rule]) => canonical(key) === 'tier' && !(typeof rule === 'object' && 'not' in rule),
  );

  const unlabelled = tiers.filter((tier) => !labelTiers.includes(tier));
  const topLevel = unlabelled.filter(({ parent }) => !parent);
  const spoken = unlabelled.filter(
    (tier) => !tier.coded && !codeTiers.has(tier.name) && !isSegmentation(tier),
  );
  const spokenNames = new Set(spoken.map(({ name }) => name));
  const dependent = spoken.filter(
    (tier) =>
      tier.parent && !spokenNames.has(tier.parent) && !isAside(tier.name) && !isNamed(tier) && !listsTalk,
  );
  const bySpeaker = groupBy(dependent, ({ parent, speaker }) => `${parent}\0${speaker}`);
  const standIns = Array.from(bySpeaker.values(), (choices) => likeliestTalk(file, choices));
  // Someone who says only a number or two is still a speaker, unless a tier of theirs holds the talk.
  const hasOtherTalk = ({ name, speaker }: Tier): boolean =>
    spoken.some(
      (other) =>
        (other.parent === name && !isAside(other.name)) || (!other.parent && other.speaker === speaker),
    );
  const numbers = topLevel.filter((tier) => !tier.coded && !codeTiers.has(tier.name) && !hasOtherTalk(tier));
  const chosen = new Set([
    ...topLevel.filter((tier) => spoken.includes(tier)),
    ...numbers,
    ...standIns,
    ...unlabelled.filter(isNamed),
  ]);

  const talk = unlabelled.filter((tier) => chosen.has(tier));
  return talk.map((tier) => (tier.parent ? joinParts(tier) : tier));
}

import type { Corpus, Utterance } from '../corpus.ts';
import { quoteSome } from '../problems.ts';
import { findUnknownMark } from '../words/marks.ts';
import { counted, summarise } from './draft.ts';

/** Signs that only one convention has. */
const SIGNS = {
  chat: /\[(\/+|[=:*+<>])[ \]!]|&[=+-]\p{L}|\p{L}@[a-z]\b/u,
  jefferson: /\p{L}:+\p{L}|\p{L}[[\]]\p{L}|\(\(|\(\d*\.\d*\)|[°↑↓]|=$|^=/u,
};

function marksNeed(utterances: Utterance[]): string[] {
  const texts = utterances.map(({ text = '' }) => text);
  const marks = texts.flatMap((text) => findUnknownMark(text) ?? []);
  if (marks.length === 0) return [];
  const chat = texts.filter((text) => SIGNS.chat.test(text)).length;
  const jefferson = texts.filter((text) => SIGNS.jefferson.test(text)).length;
  const seen = `Brackets or codes such as ${quoteSome(new Set(marks), 3)} are in ${counted(marks.length, 'utterance')}.`;
  if (Math.max(chat, jefferson) < marks.length / 4)
    return [
      `${seen} Set "marks: remove" if they hold no speech, or else jefferson or chat to read them by that convention.`,
    ];
  const likeliest = chat >= jefferson ? 'chat' : 'jefferson';
  return [
    `${seen} Set "marks: ${likeliest}", which they look like, or "marks: remove" to drop all that is in brackets.`,
  ];
}

function labelNeeds({ utterances, classes, labelProblems, uncoded }: Corpus): string[] {
  if (classes.length === 0 && labelProblems.length === 0)
    return [
      'No labels were found. Set columns.label, labels.tier or labels.table; "audit" works without them.',
    ];
  const needs = summarise(labelProblems);
  const excluded = classes.find((label) => /^(exclude|excluded|ignore|skip|uncodable)$/.test(label));
  if (excluded) needs.push(`If "${excluded}" is no class, set labels.drop to [${excluded}].`);
  if (uncoded > 0)
    needs.push(
      `${uncoded} of ${utterances.length} utterances have no label. Set labels.blank to the class that means, or to "drop".`,
    );
  return needs;
}

function groupNeed(utterances: Utterance[]): string[] {
  const groups = new Set(utterances.map(({ group }) => group).filter(Boolean));
  if (groups.size >= 3) return [];
  const speakers = new Set(utterances.flatMap(({ speaker }) => speaker ?? []));
  const found =
    groups.size === 0 ? 'No groups were found' : `The talk is of ${counted(groups.size, 'group')}`;
  const example =
    speakers.size >= 3 ? `: the speaker's column would give ${speakers.size}` : ', such as the pair';
  return [`${found}, and a sweep needs 3. Set columns.group to what folds must keep together${example}.`];
}

/** What a study must still say before its corpus can be swept. */
export const needsOf = (corpus: Corpus): string[] => [
  ...marksNeed(corpus.utterances),
  ...labelNeeds(corpus),
  ...groupNeed(corpus.utterances),
  ...summarise(corpus.log.problems),
];

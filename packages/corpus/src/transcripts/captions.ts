import { turnsOf } from './cue-text.ts';
import { readCues, type CaptionFormat } from './cues.ts';
import { mergeHighlights, unroll } from './repeated-cues.ts';
import { tiersBySpeaker, type Spoken } from './speaker-tiers.ts';
import type { Tier } from './tier.ts';

/** "Name: " as Zoom writes it, or "[SPEAKER_00]: " as WhisperX does. */
const SPEAKER_PREFIX = /^(?:- ?|>> ?)?(?:\[([^\]\n]{1,60})\]|([^:\n]{1,60})):(?:\s+|$)/;

function prefixedName(text: string): string | undefined {
  const [, bracketed, bare] = SPEAKER_PREFIX.exec(text) ?? [];
  return bracketed ?? bare;
}

/** Cuts a cue at its lines that start with a name. After the first line, only one of `names` counts. */
function splitAtNames(cue: Spoken, names: Set<string>): Spoken[] {
  const turns: Spoken[] = [];
  for (const line of cue.text.split('\n')) {
    const speaker = prefixedName(line);
    const previous = turns.at(-1);
    if (previous && !(speaker && names.has(speaker))) previous.text += ` ${line}`;
    else turns.push({ ...cue, speaker, text: line.replace(SPEAKER_PREFIX, '') });
  }
  return turns;
}

/** A colon in the odd sentence names nobody; a name in front of most cues does. */
function nameByPrefix(talk: Spoken[]): Spoken[] {
  const prefixes = talk.flatMap(({ speaker, text }) => (speaker ? [] : (prefixedName(text) ?? [])));
  if (prefixes.length <= talk.length / 2) return talk;
  const names = new Set(prefixes);
  return talk.flatMap((cue) => (cue.speaker ? cue : splitAtNames(cue, names)));
}

/** WebVTT or SRT cues, as a tier for each speaker. What is shown several times but was said once is there once. */
export function parseCaptions(file: string, text: string, format: CaptionFormat): Tier[] {
  const cues = unroll(mergeHighlights(readCues(file, text, format)));
  const talk = cues
    .flatMap(({ span, row, lines }) => turnsOf(lines.join('\n')).map((turn) => ({ ...turn, span, row })))
    .filter((turn) => turn.text.trim());
  return tiersBySpeaker(nameByPrefix(talk));
}

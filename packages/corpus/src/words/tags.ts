const wordSet = (list: string): Set<string> => new Set(list.split(/\s+/));

/** What transcribers and recognisers call sounds, silences and speech that they cannot make out. */
const EVENTS = wordSet(`applause background beep beeping beeps blank breath breathes breathing breaths
  chatter cheering chuckle chuckles chuckling clapping claps clears comment cough coughing coughs cries
  crosstalk crying disfmarker exhale exhales gap gasp gasps giggle giggles giggling groan groans grunts
  humming hums inaudible indecipherable indiscernible indistinct inhale inhales laugh laughing laughs
  laughter lipsmack mumbles mumbling music noise noises nonvocalsound nsn overlapping pause ringing rings
  screams sic sigh sighing sighs sil silence singing sings slams smack sneeze sneezes sniff sniffles sniffs
  sobbing sobs spn static throat typing unclear unin unintelligible unk unsure vocalsound whispering
  whispers whistles whistling xx xxx yawn yawns 笑 笑い 笑声 拍手 音楽 音乐`);

/** Words that may stand beside an event in its tag, as in [both laugh]. */
const QUALIFIERS = wordSet(`all and audio bell both brief door everyone heavily lip long loud loudly nervous
  nervously phone playing plays quietly s sec seconds short soft softly speech talk talking upbeat
  vocalized voices`);

/** One pair of brackets. "x < 5 and y > 3" has none. */
const BRACKETS = /\[[^[\]]*\]|\{[^{}]*\}|<(?![\s=\d])[^<>]*>|\(\([^()]*\)\)|\([^()]*\)/g;

function isTag(bracketed: string, text: string): boolean {
  if (/^<\/|\/>$/.test(bracketed)) return true;
  const element = /^<(\w+)/.exec(bracketed)?.[1];
  if (element && text.includes(`</${element}>`)) return true;
  const words = bracketed.match(/\p{L}+/gu);
  // (.), (0.5) and [00:01:02] are pauses and times, but the 5 of [5] may have been said.
  if (!words) return !/\d/.test(bracketed) || /[.:]\d/.test(bracketed);
  return (
    words.some((word) => EVENTS.has(word)) && words.every((word) => EVENTS.has(word) || QUALIFIERS.has(word))
  );
}

/** Removes, from folded text, the brackets that are known to hold no speech. */
export const removeTags = (text: string, brackets = BRACKETS): string =>
  text.replaceAll(brackets, (bracketed) => (isTag(bracketed, text) ? ' ' : bracketed));

export const removeBrackets = (text: string): string => text.replaceAll(BRACKETS, ' ');

/** The first brackets in folded text that may hold speech. */
export const findUnknownBrackets = (text: string): string | undefined =>
  text.match(BRACKETS)?.find((bracketed) => !isTag(bracketed, text));

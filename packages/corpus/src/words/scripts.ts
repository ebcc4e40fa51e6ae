import { CHARACTER_WORD } from './split.ts';

// Hamza and madda are letters' parts, so they stay.
const ARABIC_VOWELS = /[\u064b-\u0652\u0656-\u0658\u0670]/g;
const HEBREW_POINTS = /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]/g;
const TATWEEL_OR_SOFT_HYPHEN = /[\u0640\u00ad]/g;

export const UNSPACED = String.raw`[\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}]`;
const UNSPACED_RUN = new RegExp(`${UNSPACED}+(?: ${UNSPACED}+)*`, 'gu');

/** Thai and Lao letters that NFKC takes apart, and that the segmenter's dictionaries have whole. */
const LIGATURES = ['\u0e33', '\u0eb3', '\u0edc', '\u0edd'];

let segmenter: Intl.Segmenter | undefined;

/** Removes the marks that a writer may put in or leave out of the same word. */
export const removeOptionalMarks = (text: string): string =>
  text.replaceAll(ARABIC_VOWELS, '').replaceAll(HEBREW_POINTS, '').replaceAll(TATWEEL_OR_SOFT_HYPHEN, '');

function segmentsOf(text: string): string[] {
  // The script picks the dictionary. The locale is fixed so that the machine's has no say.
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function spaceRun(run: string): string {
  let letters = run.replaceAll(' ', '');
  for (const ligature of LIGATURES) letters = letters.replaceAll(ligature.normalize('NFKC'), ligature);
  const spaced = segmentsOf(letters).join(' ');
  return ` ${spaced.replaceAll(/ (?=[\p{M}\u0e33\u0eb3])/gu, '')} `;
}

/** Puts spaces between the words of Thai, Lao, Khmer and Burmese, wherever the writer's own spaces were. */
export const spaceWords = (text: string): string => text.replaceAll(UNSPACED_RUN, spaceRun);

/** Cuts text between the words of scripts that have no spaces. The parts, joined, are the text. */
export function cutUnspaced(text: string): string[] {
  if (text.search(UNSPACED_RUN) >= 0) return segmentsOf(text);
  return text.replaceAll(CHARACTER_WORD, '\n$&\n').split('\n').filter(Boolean);
}

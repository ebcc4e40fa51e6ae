/** The English names of 0 to 19. */
export const SMALL = `zero one two three four five six seven eight nine ten
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
export const TENS = ['twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
export const SCALES = [
  { name: 'trillion', size: 1e12 },
  { name: 'billion', size: 1e9 },
  { name: 'million', size: 1e6 },
  { name: 'thousand', size: 1e3 },
  { name: 'hundred', size: 100 },
];

const IRREGULAR_ORDINALS: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

export const ordinalOf = (name: string): string =>
  IRREGULAR_ORDINALS[name] ?? `${name.replace(/y$/, 'ie')}th`;
const pluralOf = (name: string): string => `${name.replace(/y$/, 'ie').replace(/x$/, 'xe')}s`;

/** No words for zero, which is not said after a larger part. */
function cardinal(number: number): string[] {
  if (number === 0) return [];
  if (number < 20) return [SMALL[number]!];
  if (number < 100) return [TENS[Math.floor(number / 10) - 2]!, ...cardinal(number % 10)];
  const { name, size } = SCALES.find((scale) => scale.size <= number)!;
  return [...cardinal(Math.floor(number / size)), name, ...cardinal(number % size)];
}

function asYear(number: number): string[] {
  const century = cardinal(Math.floor(number / 100));
  const year = number % 100;
  if (year === 0) return [...century, 'hundred'];
  return year < 10 ? [...century, 'zero', ...cardinal(year)] : [...century, ...cardinal(year)];
}

function readDigits(digits: string): string[] {
  if (digits.startsWith('0') || digits.length > 15)
    return Array.from(digits, (digit) => SMALL[Number(digit)]!);
  const number = Number(digits);
  const likeYear = (number >= 1100 && number < 2000) || (number >= 2010 && number < 2100);
  return likeYear ? asYear(number) : cardinal(number);
}

/** Spells out each word that is a numeral, such as 36, 21st or 1990s. Digits within a word, as in mp3, stay. */
export const spellNumerals = (words: string): string =>
  words.replaceAll(/(?<!\S)(\d+)(st|nd|rd|th|'?s)?(?!\S)/g, (_, digits: string, ending?: string) => {
    const names = readDigits(digits);
    const inflect = ending?.endsWith('s') ? pluralOf : ordinalOf;
    if (ending) names.push(inflect(names.pop()!));
    return names.join(' ');
  });

const CURRENCIES: Record<string, { unit: string; cent: string; cents: string }> = {
  $: { unit: 'dollar', cent: 'cent', cents: 'cents' },
  '€': { unit: 'euro', cent: 'cent', cents: 'cents' },
  '£': { unit: 'pound', cent: 'penny', cents: 'pence' },
};

function readMoney(symbol: string, amount: string): string {
  const { unit, cent, cents } = CURRENCIES[symbol]!;
  const [, whole = amount, hundredths] = /^(\d+)\.(\d\d)$/.exec(amount) ?? [];
  const units = `${whole} ${unit}${whole === '1' ? '' : 's'}`;
  const change = Number(hundredths);
  if (!change) return ` ${units} `;
  return ` ${whole === '0' ? '' : units} ${change} ${change === 1 ? cent : cents} `;
}

/** Reads the signs in and around numbers, which would be lost as punctuation: $1.50, 3.14, 20%, -5, 1,000. */
export function spellNumberSigns(text: string): string {
  if (!/\d/.test(text)) return text;
  return text
    .replaceAll(/(?<![\d.]|\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d)/g, (number) => number.replaceAll(',', ''))
    .replaceAll(/(?<!\S)[-−](?=[$€£.]?\d)/g, 'minus ')
    .replaceAll(/([$€£])(\d+(?:\.\d+)?(?: (?:thousand|[mb]illion|trillion)\b)?)/g, (_, symbol, amount) =>
      readMoney(symbol, amount),
    )
    .replaceAll(/(?<![\d.])(\d+(?:\.\d+)?) ?([€£])/g, (_, amount, symbol) => readMoney(symbol, amount))
    .replaceAll(/(?<=\d) ?%/g, ' percent ')
    .replaceAll(/(?<=\d):00(?![\d:])/g, ' ')
    .replaceAll(/(?<=^|[\s\d])\.(\d+)/g, (_, digits: string) => ` point ${digits.split('').join(' ')} `);
}

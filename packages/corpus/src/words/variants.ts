/** British and American spellings that differ in one part: the stems, that part in each, and the endings. */
const FAMILIES = [
  {
    stems: 'arm behavi col endeav fav flav harb hon hum lab neighb od rum vap',
    british: 'our',
    american: 'or',
    endings: ['', 's', 'ed', 'ing', 'al', 'able', 'ful', 'less', 'ite', 'ites', 'hood', 'hoods'],
  },
  {
    stems: `apolog author capital categor character civil critic custom digit emphas equal familiar final
      general hypothes initial local maxim memor minim normal optim organ priorit random real recogn
      social special stabil standard summar symbol sympath synchron synthes util visual`,
    british: 'is',
    american: 'iz',
    endings: ['e', 'es', 'ed', 'ing', 'er', 'ers', 'able', 'ation', 'ations'],
  },
  { stems: 'anal catal paral', british: 'ys', american: 'yz', endings: ['e', 'ed', 'ing', 'er'] },
  {
    stems: 'cent centimet fib kilomet lit met millilit millimet theat',
    british: 're',
    american: 'er',
    endings: ['', 's'],
  },
  {
    stems: 'cance channe counse dia fue labe leve mode signa tota trave',
    british: 'll',
    american: 'l',
    endings: ['ed', 'ing', 'er', 'ers', 'or', 'ors'],
  },
  { stems: 'defen licen offen preten', british: 'ce', american: 'se', endings: ['', 's'] },
  { stems: 'analog catalog dialog', british: 'ue', american: '', endings: ['', 's'] },
  { stems: 'practi', british: 's', american: 'c', endings: ['e', 'es', 'ed', 'ing'] },
  { stems: 'program', british: 'me', american: '', endings: ['', 's'] },
];

/** Each usual spelling, with others that are said the same. "Gonna" is not said as "going to" is. */
const SAME: Record<string, string[]> = {
  okay: ['ok', 'o k', 'okey'],
  'all right': ['alright'],
  mhm: ['mm hmm', 'um hmm', 'um hum'],
  'uh huh': ['uhhuh'],
  um: ['erm', 'ehm'],
  cause: ['cuz', 'coz'],
  whoa: ['woah'],
  percent: ['per cent'],
  cannot: ['can not'],
  email: ['e mail'],
  emails: ['e mails'],
  wifi: ['wi fi'],
  'et cetera': ['etc', 'etcetera'],
  versus: ['vs'],
  mister: ['mr'],
  missus: ['mrs'],
  doctor: ['dr'],
  tv: ['t v'],
  aging: ['ageing'],
  airplane: ['aeroplane'],
  centered: ['centred'],
  check: ['cheque'],
  cozy: ['cosy'],
  disk: ['disc'],
  donut: ['doughnut'],
  gray: ['grey'],
  jewelry: ['jewellery'],
  judgment: ['judgement'],
  mold: ['mould'],
  pajamas: ['pyjamas'],
  skeptical: ['sceptical'],
  sulfur: ['sulphur'],
  tire: ['tyre'],
  tires: ['tyres'],
  whiskey: ['whisky'],
  yogurt: ['yoghurt'],
};

/** Common English spellings, each with the one that takes its place. */
export const VARIANTS = new Map([
  ...FAMILIES.flatMap(({ stems, british, american, endings }) =>
    stems
      .split(/\s+/)
      .flatMap((stem) =>
        endings.map((ending) => [stem + british + ending, stem + american + ending] as const),
      ),
  ),
  ...Object.entries(SAME).flatMap(([usual, others]) => others.map((other) => [other, usual] as const)),
]);

/** Undoes what tokenisers do to English contractions: "it 's" and "do n't". */
export const joinContractions = (text: string): string =>
  text.replaceAll(/(?<=[a-z]) (?=(?:'(?:s|m|d|re|ve|ll)|n't)(?![\p{L}\p{N}']))/gu, '');

const SOUNDS = { um: 'u+h*m+', uh: 'u+h+', hmm: 'h+m+', mm: 'mm+', mhm: 'm+h+m+', ah: 'a+h+', oh: 'oh+' };
const SOUND_NAMES = Object.keys(SOUNDS);
const DRAWN_OUT = new RegExp(`(?<!\\S)(?:(${Object.values(SOUNDS).join(')|(')}))(?!\\S)`, 'g');

/** Gives one spelling to sounds that people write at any length, such as "ummm". */
export const shortenSounds = (words: string): string =>
  words.replaceAll(DRAWN_OUT, (_, ...groups) => SOUND_NAMES[groups.findIndex(Boolean)]!);

const FILLERS = new Set(['um', 'uh', 'er', 'eh', 'ah', 'hmm', 'mm']);

/** Normalised words without English hesitations. "Mhm" and "uh huh" are answers, and stay. */
export const withoutFillers = (words: string[]): string[] =>
  words.filter((word, place) => !FILLERS.has(word) || (word === 'uh' && words[place + 1] === 'huh'));

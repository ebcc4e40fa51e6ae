export const TALK = [
  ['ana', 0.5, 2, 'put it "here" & 007'],
  ['ben', 1.5, 4, 'no wait'],
  ['ana', 5, 6, 'okay'],
];

const intervals = (speaker) => TALK.filter(([who]) => who === speaker).map(([, ...rest]) => rest);
const TIERS = [
  ['ana', [[0, 0.5, ''], ...intervals('ana')]],
  ['ben', intervals('ben')],
  ['ben codes', [[1.5, 4, 'conflict']]],
];
const praat = (text) => `"${text.replaceAll('"', '""')}"`;

export const LONG_TEXTGRID = `File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = 6\ntiers? <exists>\nsize = 3\nitem []:\n${TIERS.map(
  ([name, own], tier) =>
    `item [${tier + 1}]:\nclass = "IntervalTier"\nname = ${praat(name)}\nxmin = 0\nxmax = 6\nintervals: size = ${own.length}\n${own.map(([from, to, text], at) => `intervals [${at + 1}]:\nxmin = ${from}\nxmax = ${to}\ntext = ${praat(text)}\n`).join('')}`,
).join('')}`;

export const SHORT_TEXTGRID = `File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n6\n<exists>\n4\n"TextTier"\n"beats"\n0\n6\n1\n3\n"x"\n${TIERS.map(
  ([name, own]) =>
    `"IntervalTier"\n${praat(name)}\n0\n6\n${own.length}\n${own.map(([from, to, text]) => `${from}\n${to}\n${praat(text)}\n`).join('')}`,
).join('')}`;

const escaped = (text) => text.replace('&', '&amp;');
const aligned = (speaker) =>
  TALK.map(([who, , , text], at) =>
    who === speaker
      ? `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a${at}" TIME_SLOT_REF1="s${at}" TIME_SLOT_REF2="e${at}"><ANNOTATION_VALUE>${escaped(text)}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n`
      : '',
  ).join('');

export const ELAN = `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT><TIME_ORDER>
${TALK.map(([, from, to], at) => `<TIME_SLOT TIME_SLOT_ID="s${at}" TIME_VALUE="${1000 * from}"/><TIME_SLOT TIME_SLOT_ID="e${at}" TIME_VALUE="${1000 * to}"/>\n`).join('')}</TIME_ORDER>
<TIER TIER_ID="talk 1" PARTICIPANT="Ana">${aligned('ana')}</TIER>
<TIER TIER_ID="ben">${aligned('ben')}</TIER>
<TIER TIER_ID="codes" PARENT_REF="ben"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="r" ANNOTATION_REF="a1"><ANNOTATION_VALUE>conflict</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
</ANNOTATION_DOCUMENT>`;

const cues = (mark, line) =>
  TALK.map(
    ([who, from, to, text], at) =>
      `${at + 1}\n${[from, to].map((time) => `00:00:0${time.toFixed(3).replace('.', mark)}`).join(' --> ')}\n${line(who, text)}\n`,
  ).join('\n');

export const VOICED_VTT = `WEBVTT\n\nNOTE made for the tests\n\n${cues('.', (who, text) => `<v ${who}>${escaped(text)}</v>`)}`;
export const ZOOM_VTT = `WEBVTT\n\n${cues('.', (who, text) => `${who}: ${escaped(text)}`)}`;
export const SRT = cues(',', (who, text) => `${who}: <i>${text}</i>`);
export const WHISPER = JSON.stringify({
  segments: TALK.map(([, start, end, text]) => ({ start, end, text })),
});

/**
 * An ELAN file. A tier is `{ id, parent, who, vocabulary, items }`. An item is `[start, end, text]` in seconds, where
 * a string names a slot with no time, or `{ of, text, after }`, which refers to an annotation by "tier id:place".
 */
export function elan(tiers, media = []) {
  const attribute = (name, value) => (value === undefined ? '' : ` ${name}="${value}"`);
  const times = new Set(
    tiers.flatMap(({ items }) => items.filter(Array.isArray).flatMap(([start, end]) => [start, end])),
  );
  const slots = [...times].map(
    (time) =>
      `<TIME_SLOT TIME_SLOT_ID="t${String(time)}"${attribute('TIME_VALUE', typeof time === 'number' ? 1000 * time : undefined)}/>`,
  );
  const annotation = (item, id) =>
    Array.isArray(item)
      ? `<ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="t${item[0]}" TIME_SLOT_REF2="t${item[1]}"><ANNOTATION_VALUE>${item[2]}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION>`
      : `<REF_ANNOTATION ANNOTATION_ID="${id}" ANNOTATION_REF="${item.of}"${attribute('PREVIOUS_ANNOTATION', item.after)}><ANNOTATION_VALUE>${item.text}</ANNOTATION_VALUE></REF_ANNOTATION>`;
  const tier = ({ id, parent, who, vocabulary, items }) =>
    `<TIER TIER_ID="${id}" LINGUISTIC_TYPE_REF="${vocabulary ? 'closed' : 'open'}"${attribute('PARENT_REF', parent)}${attribute('PARTICIPANT', who)}>${items.map((item, place) => `<ANNOTATION>${annotation(item, `${id}:${place}`)}</ANNOTATION>`).join('\n')}</TIER>`;
  const descriptors = media.map(
    ([name, type, origin]) =>
      `<MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/study/${String(name)}" MIME_TYPE="${String(type)}"${attribute('TIME_ORIGIN', origin)}/>`,
  );
  return `<ANNOTATION_DOCUMENT><HEADER>${descriptors.join('')}</HEADER><TIME_ORDER>${slots.join('\n')}</TIME_ORDER>${tiers.map(tier).join('\n')}
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="open"/><LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="closed" CONTROLLED_VOCABULARY_REF="list"/></ANNOTATION_DOCUMENT>`;
}

/** A short TextGrid from `{ name: items }`. A tier of `[time, text]` is a point tier. */
export function textGrid(tiers) {
  const tier = ([name, items]) => [
    praat(items[0].length === 2 ? 'TextTier' : 'IntervalTier'),
    praat(name),
    0,
    99,
    items.length,
    ...items.flat().map((value) => (typeof value === 'string' ? praat(value) : value)),
  ];
  const entries = Object.entries(tiers);
  return [
    'File type = "ooTextFile"',
    'Object class = "TextGrid"',
    0,
    99,
    '<exists>',
    entries.length,
    ...entries.flatMap(tier),
  ].join('\n');
}

import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { z } from 'zod';
import type { Span } from '../corpus.ts';
import { InputError } from '../problems.ts';
import type { Tier } from './tier.ts';

const LISTS = ['TIER', 'ANNOTATION', 'TIME_SLOT'];
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  htmlEntities: true,
  isArray: (name) => LISTS.includes(name),
});

const annotation = z.object({
  ANNOTATION_ID: z.string(),
  ANNOTATION_VALUE: z.string(),
  ANNOTATION_REF: z.string().optional(),
  TIME_SLOT_REF1: z.string().optional(),
  TIME_SLOT_REF2: z.string().optional(),
});
const slot = z.object({ TIME_SLOT_ID: z.string(), TIME_VALUE: z.coerce.number().optional() });
const tier = z.object({
  TIER_ID: z.string(),
  PARTICIPANT: z.string().optional(),
  PARENT_REF: z.string().optional(),
  ANNOTATION: z
    .array(
      z.union([
        z.object({ ALIGNABLE_ANNOTATION: annotation }).transform((a) => a.ALIGNABLE_ANNOTATION),
        z.object({ REF_ANNOTATION: annotation }).transform((a) => a.REF_ANNOTATION),
      ]),
    )
    .default([]),
});
const document = z.object({
  ANNOTATION_DOCUMENT: z.object({
    TIME_ORDER: z.union([
      z.object({ TIME_SLOT: z.array(slot) }).transform((order) => order.TIME_SLOT),
      z.literal('').transform(() => []),
    ]),
    TIER: z.array(tier).default([]),
  }),
});

/** The tiers of an ELAN file. A referring annotation takes the times of the one that it refers to. */
export function parseElan(file: string, text: string): Tier[] {
  const fail = (cause: string, row?: number): never => {
    throw new InputError({ file, row, cause, fix: 'Open it in ELAN and save it again.' });
  };
  const valid = XMLValidator.validate(text);
  if (valid !== true) fail(`it is not well-formed XML: ${valid.err.msg}`, valid.err.line);
  let parsed;
  try {
    parsed = document.parse(parser.parse(text)).ANNOTATION_DOCUMENT;
  } catch {
    return fail('it does not have the structure of an ELAN file.');
  }

  const times = new Map(parsed.TIME_ORDER.map((item) => [item.TIME_SLOT_ID, item.TIME_VALUE]));
  const tiers = new Map(parsed.TIER.map((item) => [item.TIER_ID, item]));
  const annotations = new Map(
    parsed.TIER.flatMap((item) => item.ANNOTATION).map((item) => [item.ANNOTATION_ID, item]),
  );

  /** Follows `up` from `first` to the end of the chain. */
  function topOf<T>(first: T, all: Map<string, T>, up: (item: T) => string | undefined): T {
    let item = first;
    for (let steps = 0, name = up(item); name; name = up(item)) {
      if (!all.has(name) || steps++ > all.size) fail(`it refers to "${name}", which leads nowhere.`);
      item = all.get(name)!;
    }
    return item;
  }

  function spanOf(item: z.infer<typeof annotation>): Span | undefined {
    const aligned = topOf(item, annotations, (each) => each.ANNOTATION_REF);
    const [start, end] = [times.get(aligned.TIME_SLOT_REF1 ?? ''), times.get(aligned.TIME_SLOT_REF2 ?? '')];
    return start === undefined || end === undefined ? undefined : { start: start / 1000, end: end / 1000 };
  }

  return parsed.TIER.map((item) => {
    const top = topOf(item, tiers, (each) => each.PARENT_REF);
    return {
      name: item.TIER_ID,
      speaker: top.PARTICIPANT || top.TIER_ID,
      parent: top === item ? undefined : top.TIER_ID,
      // Subdivisions such as words often have no times of their own; utterances must.
      annotations: item.ANNOTATION.flatMap((each) => {
        const span = spanOf(each);
        if (!span && top === item)
          fail(`annotation ${each.ANNOTATION_ID} of tier "${item.TIER_ID}" has no time.`);
        return span ? [{ span, text: each.ANNOTATION_VALUE }] : [];
      }),
    };
  });
}

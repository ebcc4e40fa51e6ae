import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { z } from 'zod';
import { InputError } from '../problems.ts';

const LISTS = new Set(['TIER', 'ANNOTATION', 'TIME_SLOT', 'MEDIA_DESCRIPTOR', 'LINGUISTIC_TYPE']);
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  htmlEntities: true,
  isArray: (name) => LISTS.has(name),
});

/** The parser gives an element with nothing in it as "". */
const maybeEmpty = <T extends z.ZodType>(element: T) => z.preprocess((value) => value || {}, element);

const annotation = z.object({
  ANNOTATION_ID: z.string(),
  ANNOTATION_VALUE: z.string(),
  ANNOTATION_REF: z.string().optional(),
  PREVIOUS_ANNOTATION: z.string().optional(),
  TIME_SLOT_REF1: z.string().optional(),
  TIME_SLOT_REF2: z.string().optional(),
});
const tier = z.object({
  TIER_ID: z.string(),
  PARTICIPANT: z.string().optional(),
  PARENT_REF: z.string().optional(),
  LINGUISTIC_TYPE_REF: z.string().optional(),
  ANNOTATION: z
    .array(
      z.union([
        z.object({ ALIGNABLE_ANNOTATION: annotation }).transform((item) => item.ALIGNABLE_ANNOTATION),
        z.object({ REF_ANNOTATION: annotation }).transform((item) => item.REF_ANNOTATION),
      ]),
    )
    .default([]),
});
const descriptor = z.object({
  MEDIA_URL: z.string().default(''),
  MIME_TYPE: z.string().default(''),
  TIME_ORIGIN: z.coerce.number().default(0),
});
const slot = z.object({ TIME_SLOT_ID: z.string(), TIME_VALUE: z.coerce.number().optional() });
const type = z.object({ LINGUISTIC_TYPE_ID: z.string(), CONTROLLED_VOCABULARY_REF: z.string().optional() });
const document = z.object({
  HEADER: maybeEmpty(z.object({ MEDIA_DESCRIPTOR: z.array(descriptor).default([]) })).prefault({}),
  TIME_ORDER: maybeEmpty(z.object({ TIME_SLOT: z.array(slot).default([]) })),
  TIER: z.array(tier).default([]),
  LINGUISTIC_TYPE: z.array(type).default([]),
});

export type ElanAnnotation = z.infer<typeof annotation>;
export type ElanTier = z.infer<typeof tier>;
export type ElanDocument = z.infer<typeof document>;

export const damagedElan = (file: string, cause: string, row?: number): InputError =>
  new InputError({ file, row, cause, fix: 'Open it in ELAN and save it again.' });

/** The parts of an EAF file that say who said what, and when. Times are in milliseconds. */
export function parseElanDocument(file: string, text: string): ElanDocument {
  const valid = XMLValidator.validate(text);
  if (valid !== true) throw damagedElan(file, `it is not well-formed XML: ${valid.err.msg}`, valid.err.line);
  try {
    return z.object({ ANNOTATION_DOCUMENT: document }).parse(parser.parse(text)).ANNOTATION_DOCUMENT;
  } catch {
    throw damagedElan(file, 'it does not have the structure of an ELAN file.');
  }
}

import { unescape } from 'node:querystring';
import { overlapOf, type Span } from '../corpus.ts';
import { bestOf, timeline } from '../timeline.ts';
import { damagedElan, parseElanDocument, type ElanAnnotation, type ElanDocument } from './elan-document.ts';
import type { LinkedMedia, Tier } from './tier.ts';

function mediaOf({ HEADER }: ElanDocument): LinkedMedia[] {
  return HEADER.MEDIA_DESCRIPTOR.map(({ MEDIA_URL, MIME_TYPE, TIME_ORIGIN }) => ({
    name: unescape(MEDIA_URL).split(/[\\/]/).at(-1)!,
    kind: MIME_TYPE.startsWith('audio') || /\.(wav|flac|mp3|ogg|m4a)$/i.test(MEDIA_URL) ? 'audio' : 'video',
    origin: TIME_ORIGIN / 1000,
  }));
}

/** The span of each time-aligned annotation. Subdivisions whose slots have no time share the nearest times around them. */
function alignedSpans({ TIME_ORDER, TIER }: ElanDocument): Map<ElanAnnotation, Span> {
  const times = new Map<string | undefined, number | undefined>(
    TIME_ORDER.TIME_SLOT.map((slot) => [slot.TIME_SLOT_ID, slot.TIME_VALUE]),
  );
  const spans = new Map<ElanAnnotation, Span>();
  for (const tier of TIER) {
    const aligned = tier.ANNOTATION.filter(({ ANNOTATION_REF }) => !ANNOTATION_REF);
    const earlier: typeof times = new Map();
    for (const { TIME_SLOT_REF1: from, TIME_SLOT_REF2: to } of aligned)
      earlier.set(to, times.get(from) ?? earlier.get(from));
    const later: typeof times = new Map();
    for (const annotation of aligned.toReversed()) {
      const { TIME_SLOT_REF1: from, TIME_SLOT_REF2: to } = annotation;
      const start = earlier.get(to);
      const end = times.get(to) ?? later.get(to);
      later.set(from, end);
      if (start !== undefined && end !== undefined)
        spans.set(annotation, { start: start / 1000, end: end / 1000 });
    }
  }
  return spans;
}

/** Symbolic subdivisions have no times: each names the one before it. */
function inSpokenOrder(annotations: ElanAnnotation[]): ElanAnnotation[] {
  const following = new Map(annotations.map((annotation) => [annotation.PREVIOUS_ANNOTATION, annotation]));
  const ordered = new Set<ElanAnnotation>();
  for (const first of annotations.filter(({ PREVIOUS_ANNOTATION }) => !PREVIOUS_ANNOTATION)) {
    let next: ElanAnnotation | undefined = first;
    while (next && !ordered.has(next)) {
      ordered.add(next);
      next = following.get(next.ANNOTATION_ID);
    }
  }
  return [...new Set([...ordered, ...annotations])];
}

/** The tiers of an ELAN file. A referring annotation takes the times of the one that it refers to. */
export function parseElan(file: string, text: string): Tier[] {
  const document = parseElanDocument(file, text);
  const tiers = new Map(document.TIER.map((tier) => [tier.TIER_ID, tier]));
  const annotations = new Map(
    document.TIER.flatMap((tier) => tier.ANNOTATION).map((annotation) => [
      annotation.ANNOTATION_ID,
      annotation,
    ]),
  );
  const vocabularies = new Map<string | undefined, string | undefined>(
    document.LINGUISTIC_TYPE.map((type) => [type.LINGUISTIC_TYPE_ID, type.CONTROLLED_VOCABULARY_REF]),
  );
  const spans = alignedSpans(document);
  const media = mediaOf(document);

  /** An item, its parent, and so on up to the top. */
  function lineOf<T>(item: T, all: Map<string, T>, parentOf: (child: T) => string | undefined): T[] {
    const line = [item];
    for (let name = parentOf(item); name; name = parentOf(line.at(-1)!)) {
      const parent = all.get(name);
      if (!parent || line.length > tiers.size)
        throw damagedElan(file, `it refers to "${name}", which leads nowhere.`);
      line.push(parent);
    }
    return line;
  }

  return document.TIER.map((tier) => {
    const line = lineOf(tier, tiers, ({ PARENT_REF }) => PARENT_REF);
    const top = line.at(-1)!;
    const segmentsDuring = timeline(
      top === tier ? [] : top.ANNOTATION.map((parent) => ({ span: spans.get(parent) })),
    );
    return {
      name: tier.TIER_ID,
      speaker: line.find(({ PARTICIPANT }) => PARTICIPANT)?.PARTICIPANT ?? top.TIER_ID,
      parent: top === tier ? undefined : top.TIER_ID,
      coded: Boolean(vocabularies.get(tier.LINGUISTIC_TYPE_REF)),
      media,
      annotations: inSpokenOrder(tier.ANNOTATION)
        .map((annotation) => {
          const span = spans.get(
            lineOf(annotation, annotations, ({ ANNOTATION_REF }) => ANNOTATION_REF).at(-1)!,
          );
          if (!span && top === tier)
            throw damagedElan(
              file,
              `annotation ${annotation.ANNOTATION_ID} of tier "${tier.TIER_ID}" has no time.`,
            );
          if (!span) return undefined;
          const segment = bestOf(segmentsDuring(span), (parent) => overlapOf(parent.span, span))?.span;
          return { span, segment, text: annotation.ANNOTATION_VALUE };
        })
        .filter((annotation) => annotation !== undefined),
    };
  });
}

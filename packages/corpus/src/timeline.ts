import type { Span } from './corpus.ts';

/** The place of the first of some ascending times that is not before `time`. */
export function firstFrom(times: ArrayLike<number>, time: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle]! < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns a search for the items whose span touches a given one, in time proportional to their number. */
export function timeline<T extends { span?: Span }>(items: T[]): (span: Span) => (T & { span: Span })[] {
  const sorted = items
    .filter((item): item is T & { span: Span } => Boolean(item.span))
    .sort((a, b) => a.span.start - b.span.start);
  let latest = -Infinity;
  const reach = sorted.map(({ span }) => (latest = Math.max(latest, span.end)));
  return ({ start, end }) => {
    const found = [];
    for (let at = firstFrom(reach, start); at < sorted.length && sorted[at]!.span.start <= end; at++) {
      if (sorted[at]!.span.end >= start) found.push(sorted[at]!);
    }
    return found;
  };
}

/** The first item with the highest score. */
export function bestOf<T>(items: T[], score: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (best, item) => (best === undefined || score(item) > score(best) ? item : best),
    undefined,
  );
}

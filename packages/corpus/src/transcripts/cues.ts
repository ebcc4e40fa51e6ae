import { parseTime } from '../cells.ts';
import type { Span } from '../corpus.ts';
import { InputError } from '../problems.ts';

export type CaptionFormat = 'vtt' | 'srt';

/** What captions show for a span of time. */
export interface Caption {
  span: Span;
  /** The line of the file that holds its times. */
  row: number;
  /** With their markup. None is blank. */
  lines: string[];
}

const LAYOUTS = {
  vtt: '00:01:02.500 --> 00:01:04.000, after a first line "WEBVTT"',
  srt: '00:01:02,500 --> 00:01:04,000',
};

/** A line that is meant to give a cue's times, even if one of them or the arrow is mistyped. */
const TIMING = /^\s*\d+:\d[\d:]*[.,]\d{3}\s*(?:[-–—→>]|$)|:\d[\d.,]{0,9}\s{0,9}-->|-->\s{0,9}\d+:\d/;

/** Settings may follow the times. They only place the cue on the screen. */
const TIMES = /^(\d+:[\d:.,]+)\s*-->\s*(\d+:[\d:.,]+)(?:\s|$)/;

/** A WebVTT block that is not shown. */
const HIDDEN_BLOCK = /^(?:NOTE(?:\s|$)|(?:STYLE|REGION)\s*$)/;

const isBlankLine = (line = ''): boolean => line.trim() === '';
const isCounter = (line = ''): boolean => /^\d+$/.test(line.trim());

/** The cues of a WebVTT or SRT file. Text that belongs to none is refused, since it may be talk. */
export function readCues(file: string, text: string, format: CaptionFormat): Caption[] {
  const lines = text.split('\n');
  const timings = [...lines.keys()].filter((index) => TIMING.test(lines[index]!));
  const isNumbered = timings.length > 0 && isCounter(lines[timings[0]! - 1]);

  function refuse(cause: string, index?: number): never {
    throw new InputError({
      file,
      row: index === undefined ? undefined : index + 1,
      cause,
      fix: `Each cue follows an empty line and has times such as ${LAYOUTS[format]}.`,
    });
  }

  function spanAt(timing: number): Span {
    const line = lines[timing]!.trim();
    const [, from = '', to = ''] = TIMES.exec(line) ?? [];
    const span = { start: parseTime(from), end: parseTime(to) };
    if (Number.isNaN(span.start + span.end))
      refuse(`the times in "${line.slice(0, 60)}" cannot be read.`, timing);
    return span;
  }

  /** A cue begins with its name or number, if it has one. */
  function firstLineOf(timing: number): number {
    const isNamed = isBlankLine(lines[timing - 2]) || (isNumbered && isCounter(lines[timing - 1]));
    return isNamed ? timing - 1 : timing;
  }

  /** Only an empty line ends a cue's text: a line of spaces does not. */
  function textBetween(first: number, end: number): string[] {
    const shown: string[] = [];
    let isOver = false;
    let isHidden = false;
    for (let index = first; index < end; index++) {
      const line = lines[index]!;
      if (isBlankLine(lines[index - 1])) isHidden = format === 'vtt' && HIDDEN_BLOCK.test(line);
      if (line === '' && shown.length > 0) isOver = true;
      if (isHidden || isBlankLine(line)) continue;
      if (isOver) refuse('this text belongs to no cue.', index);
      shown.push(line.trim());
    }
    return shown;
  }

  if (timings.length === 0 && !/^(WEBVTT|$)/.test(text.trim())) refuse('it holds no cues.');
  return timings.map((timing, place) => {
    const next = timings[place + 1];
    return {
      span: spanAt(timing),
      row: timing + 1,
      lines: textBetween(timing + 1, next === undefined ? lines.length : firstLineOf(next)),
    };
  });
}

import type { Block, Page } from './document.ts';

interface Seat {
  recording: string;
  /** Whose face the study takes it to be. Absent where faces cannot be told apart. */
  speaker?: string;
  stills: { jpeg: Uint8Array; seconds: number }[];
}

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

function seatBlocks({ speaker, stills }: Seat): Block[] {
  const pictures = stills.map(({ jpeg, seconds }) => ({ jpeg, caption: clock(seconds) }));
  return [
    { subheading: speaker ?? 'Every face, taken as the speaker’s' },
    pictures.length > 0 ? { pictures } : { text: 'No face was found.' },
  ];
}

/** Who was found in each seat of each recording. It is for the researcher's eyes, and is part of no report. */
export function contactSheet(seats: Seat[]): Page {
  const blocks = seats.flatMap((seat, place): Block[] => [
    ...(seat.recording === seats[place - 1]?.recording
      ? []
      : [{ heading: seat.recording || 'The recording' }]),
    ...seatBlocks(seat),
  ]);
  return {
    title: 'Who was found where',
    subtitle: 'This page shows faces and names. Do not share it.',
    blocks: [
      {
        text: 'Each row should show one person: the one who is named. If not, correct the seats in the study.',
      },
      ...blocks,
    ],
  };
}

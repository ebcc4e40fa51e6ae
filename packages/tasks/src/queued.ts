import type PQueue from 'p-queue';

/** Does work in a queue's turn. A queue keeps its finished entries for a while, so it is never given the work or its output to hold. */
export async function queued<T>(queue: PQueue, work: () => Promise<T>, priority = 0): Promise<T> {
  const turn: { work?: () => Promise<T>; output?: T } = { work };
  async function run(): Promise<void> {
    turn.output = await turn.work!();
  }
  try {
    await queue.add(run, { priority });
    return turn.output!;
  } finally {
    turn.work = undefined;
    turn.output = undefined;
  }
}

import { countFlops, sizeOf, trace, type Engine, type Program, type Values } from '@noisegrid/engine';

/** What one run of a workload asked of the engine. */
export interface Usage {
  flops: number;
  /** Milliseconds by op. */
  ops: Map<string, number>;
}

type Calls = Map<Program, { count: number; flops: number; inputs: Values[] }>;

/** A program's ops are timed in so many passes, each of so many runs. */
const PASSES = 5;
const RUNS = 5;

/** Milliseconds by op in one run. A pause of the process can only add time, and to one op, so each op's fastest pass counts. */
async function opTimes(program: Program, inputs: Values[]): Promise<Map<string, number>> {
  const fastest = new Map<string, number>();
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [op, time] of await program.timeOps(inputs, RUNS))
      fastest.set(op, Math.min(fastest.get(op) ?? Infinity, time / RUNS));
  }
  return fastest;
}

/** Wraps an engine so that `measure` can count the operations of whatever runs on it, and time them by op. */
export function meter(inner: Engine): {
  engine: Engine;
  measure: (work: () => Promise<unknown>) => Promise<Usage>;
} {
  let calls: Calls | undefined;
  const watch = (program: Program, flopsOf: (inputs: Values[]) => number): Program => ({
    timeOps: (inputs, runs) => program.timeOps(inputs, runs),
    dispose: () => program.dispose(),
    run(inputs) {
      const earlier = calls?.get(program);
      calls?.set(program, {
        count: (earlier?.count ?? 0) + 1,
        flops: (earlier?.flops ?? 0) + flopsOf(inputs),
        inputs,
      });
      return program.run(inputs);
    },
  });
  const engine: Engine = {
    runtime: inner.runtime,
    device: inner.device,
    async compile(fn, shapes, constants) {
      const program = await inner.compile(fn, shapes, constants);
      const flops = countFlops(trace(fn, shapes, constants));
      return watch(program, () => flops);
    },
    async compileLoop(step, state, inputs) {
      const program = await inner.compileLoop(step, state, inputs);
      const flops = countFlops(
        trace((all) => step(all.slice(0, state.length), all.slice(state.length)), [...state, ...inputs]),
      );
      return watch(program, (given) => (flops * given[state.length]!.length) / sizeOf(inputs[0]!));
    },
  };

  async function measure(work: () => Promise<unknown>): Promise<Usage> {
    const seen: Calls = (calls = new Map());
    await work();
    calls = undefined;
    const usage: Usage = { flops: 0, ops: new Map() };
    for (const [program, { count, flops, inputs }] of seen) {
      usage.flops += flops;
      for (const [op, time] of await opTimes(program, inputs))
        usage.ops.set(op, (usage.ops.get(op) ?? 0) + time * count);
    }
    return usage;
  }
  return { engine, measure };
}

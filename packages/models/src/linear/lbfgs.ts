/** Divides a vector, in place, by a rough guess at a function's curvature, and multiplies it by `scale`. */
export type Preconditioner = (vector: Float64Array, scale: number) => void;

/** A smooth, convex and positive function. */
export interface Objective {
  /** Returns its value at `point`, and writes its gradient. */
  evaluate(point: Float64Array, gradient: Float64Array): number | Promise<number>;
  /** For the point that was evaluated last. */
  preconditioner(): Preconditioner;
}

/** How many of the last steps shape the next. */
const MEMORY = 5;

/** Past this length only the last does, since passes over the others would cost more than the steps that they save. */
const LONG = 5000;

const MOST_STEPS = 500;
const MOST_HALVINGS = 30;

/** The curvature is guessed anew once the value has fallen to this share of what it was at the last guess. */
const RENEWAL = 0.9;

// These take four at a time, as the checks of each turn of a loop take longer than its arithmetic. The odd ones go
// first: V8 compiles a long loop while it runs, and drops that code at every call if it then meets lines that are new.

/** Over the length of `a`. */
export function dot(a: Float64Array, b: Float64Array): number {
  const odd = a.length % 4;
  let sum = 0;
  for (let place = 0; place < odd; place++) sum += a[place]! * b[place]!;
  for (let place = odd; place < a.length; place += 4) {
    const firstTwo = a[place]! * b[place]! + a[place + 1]! * b[place + 1]!;
    sum += firstTwo + (a[place + 2]! * b[place + 2]! + a[place + 3]! * b[place + 3]!);
  }
  return sum;
}

/** Over the length of `vector`. */
export function addScaled(target: Float64Array, factor: number, vector: Float64Array): void {
  const odd = vector.length % 4;
  for (let place = 0; place < odd; place++) target[place]! += factor * vector[place]!;
  for (let place = odd; place < vector.length; place += 4) {
    target[place]! += factor * vector[place]!;
    target[place + 1]! += factor * vector[place + 1]!;
    target[place + 2]! += factor * vector[place + 2]!;
    target[place + 3]! += factor * vector[place + 3]!;
  }
}

/** The direction of a step, how the gradient changes along it, and the product of the two. */
interface Move {
  step: Float64Array;
  change: Float64Array;
  product: number;
}

/** Turns the gradient, in place, into the step that would undo it if the curvature were as the moves show it. */
function solveCurvature(
  vector: Float64Array,
  moves: Move[],
  precondition: Preconditioner,
  scale: number,
): void {
  const shares: number[] = [];
  for (const { step, change, product } of moves.toReversed()) {
    shares.unshift(dot(step, vector) / product);
    addScaled(vector, -shares[0]!, change);
  }
  precondition(vector, scale);
  for (const [move, { step, change, product }] of moves.entries())
    addScaled(vector, shares[move]! - dot(change, vector) / product, step);
}

/** Moves `point` to the minimum by L-BFGS, until the next step would gain under `tolerance`. */
export async function minimise(
  objective: Objective,
  point: Float64Array,
  tolerance: number,
): Promise<Float64Array> {
  const { length } = point;
  const gradient = new Float64Array(length);
  const scratch = new Float64Array(length);
  const memory = length > LONG ? 1 : MEMORY;
  const moves: Move[] = [];
  let spare: Move | undefined;
  let value = await objective.evaluate(point, gradient);
  let precondition = objective.preconditioner();
  let guessedAt = value;
  let scale = 1;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { step = new Float64Array(length), change = new Float64Array(length) } = spare ?? {};
    step.set(gradient);
    solveCurvature(step, moves, precondition, scale);
    const slope = dot(step, gradient);
    // Until a step has shown the curvature, the gain is only a guess.
    if (!(slope / 2 > (steps > 1 ? tolerance : tolerance / 100))) break;

    change.set(gradient);
    const before = value;
    let size = 1;
    addScaled(point, -size, step);
    value = await objective.evaluate(point, gradient);
    for (let halvings = 0; !(value <= before - 1e-4 * size * slope); halvings++) {
      if (halvings === MOST_HALVINGS) return point;
      size /= 2;
      addScaled(point, size, step);
      value = await objective.evaluate(point, gradient);
    }
    if (size < 1) addScaled(step, size - 1, step);
    addScaled(change, -1, gradient);
    if (value < RENEWAL * guessedAt) {
      precondition = objective.preconditioner();
      guessedAt = value;
    }
    const product = dot(step, change);
    if (!(product > 0)) continue;
    moves.push({ step, change, product });
    spare = moves.length > memory ? moves.shift() : undefined;
    scratch.set(change);
    precondition(scratch, 1);
    scale = product / dot(scratch, change);
  }
  return point;
}

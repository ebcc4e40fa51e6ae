import { emit, type Value } from '@noisegrid/engine';
import type { Tensor } from './read.ts';

/** TFLite keeps an image's channels last, and ONNX's convolutions want them as planes. */
export const planarShape = ([batch, height, width, channels]: readonly number[]): number[] => [
  batch!,
  channels!,
  height!,
  width!,
];

export const transpose = (value: Value, order: number[]): Value =>
  emit('Transpose', [value], { shape: order.map((axis) => value.shape[axis]!) }, { perm: { ints: order } });

export const constant = ({ shape, data }: Tensor): Value => ({ shape, type: 'float32', data });

/** The ONNX value of each TFLite tensor, in the layout that made it. It is transposed only for an operator that needs the other. */
export class Values {
  private readonly planar = new Map<Tensor, Value>();
  private readonly plain = new Map<Tensor, Value>();

  set(tensor: Tensor, value: Value, isPlanar: boolean): void {
    (isPlanar ? this.planar : this.plain).set(tensor, value);
  }

  isPlanar(tensor: Tensor): boolean {
    return this.planar.has(tensor);
  }

  /** As TFLite lays it out. */
  asPlain(tensor: Tensor): Value {
    if (tensor.data) return constant(tensor);
    return this.plain.get(tensor) ?? transpose(this.planar.get(tensor)!, [0, 2, 3, 1]);
  }

  asPlanar(tensor: Tensor): Value {
    return this.planar.get(tensor) ?? transpose(this.asPlain(tensor), [0, 3, 1, 2]);
  }
}

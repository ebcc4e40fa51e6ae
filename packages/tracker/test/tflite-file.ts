import { OPERATOR_CODES } from '../src/tflite/read.ts';

/** A FlatBuffers file. A table is an object keyed by field, and a vector is a typed array or a list of tables. Every scalar takes four bytes. */
function flatBuffer(root) {
  const bytes = Buffer.alloc(1 << 16);
  let end = 8;
  function reserve(length) {
    const start = end;
    end += 4 * Math.ceil(length / 4);
    return start;
  }
  function store(position, value) {
    if (typeof value === 'number') bytes.writeInt32LE(value, position);
    else bytes.writeUInt32LE(('length' in value ? vector(value) : table(value)) - position, position);
  }
  function vector(items) {
    const start = reserve(4 + (items.byteLength ?? 4 * items.length));
    bytes.writeUInt32LE(items.length, start);
    if (Array.isArray(items)) items.forEach((item, index) => store(start + 4 + 4 * index, item));
    else bytes.set(new Uint8Array(items.buffer), start + 4);
    return start;
  }
  function table(fields) {
    const count = Math.max(-1, ...Object.keys(fields).map(Number)) + 1;
    const layout = reserve(4 + 2 * count);
    const start = reserve(4 + 4 * count);
    bytes.writeUInt16LE(4 + 2 * count, layout);
    bytes.writeInt32LE(start - layout, start);
    for (const [field, value] of Object.entries(fields)) {
      bytes.writeUInt16LE(4 + 4 * Number(field), layout + 4 + 2 * Number(field));
      store(start + 4 + 4 * Number(field), value);
    }
    return start;
  }
  bytes.write('TFL3', 4);
  store(0, root);
  return bytes.subarray(0, end);
}

const TYPES = { Float32Array: 0, Uint16Array: 1, Int32Array: 2 };

/** Builds a TFLite file step by step. Tensors go by number, and the input is 0. */
export function tfliteBuilder(inputShape) {
  const tensors = [{ 0: inputShape }];
  const buffers = [{}];
  const codes = [];
  const operators = [];
  const constant = (shape, data) => {
    buffers.push({ 0: new Uint8Array(data.buffer) });
    return tensors.push({ 0: shape, 1: TYPES[data.constructor.name], 2: buffers.length - 1 }) - 1;
  };
  return {
    constant,
    floats: (shape, values) => constant(shape, Float32Array.from(values)),
    integers: (...values) => constant([values.length], Int32Array.from(values)),
    add: (name, inputs, shape, options = {}) => {
      const output = tensors.push({ 0: shape }) - 1;
      codes.push({ 3: OPERATOR_CODES[name] ?? name });
      operators.push({ 0: codes.length - 1, 1: inputs, 2: [output], 4: options });
      return output;
    },
    file: (...outputs) =>
      flatBuffer({ 1: codes, 2: [{ 0: tensors, 1: [0], 2: outputs, 3: operators }], 4: buffers }),
  };
}

export interface Decoded {
  channelData: Float32Array[];
  sampleRate: number;
  errors?: unknown[];
}

export interface Decoder {
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  flush?(): Decoded | Promise<Decoded>;
  free(): void;
}

/** A decoder, and the part of the file to give it: by default, all. */
export interface Source {
  decoder: Decoder;
  start?: number;
  end?: number;
}

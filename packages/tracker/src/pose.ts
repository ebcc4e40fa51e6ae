import protobuf from 'protobufjs';

export type Vector = [number, number, number];

/** By rows. */
type Matrix = [Vector, Vector, Vector];

/** A point of the mesh that expressions hardly move. `position` is in millimetres from the face's centre, facing the camera. */
export interface Anchor {
  point: number;
  weight: number;
  position: Vector;
}

// The field numbers are MediaPipe's; only the fields that we read are declared.
const SCHEMA = `syntax = "proto2";
  message Geometry { required Mesh mesh = 1; repeated Anchor anchors = 2; }
  message Mesh { repeated float vertices = 3; }
  message Anchor { optional uint32 point = 1; optional float weight = 2; }`;

interface Geometry {
  mesh: { vertices: number[] };
  anchors: { point: number; weight: number }[];
}

const vectorOf = (component: (axis: 0 | 1 | 2) => number): Vector => [
  component(0),
  component(1),
  component(2),
];
const matrixOf = (row: (axis: 0 | 1 | 2) => Vector): Matrix => [row(0), row(1), row(2)];
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const minus = (a: Vector, b: Vector): Vector => vectorOf((axis) => a[axis] - b[axis]);
const unit = (vector: Vector): Vector => vectorOf((axis) => vector[axis] / Math.hypot(...vector));
const apply = (matrix: Matrix, vector: Vector): Vector => vectorOf((row) => dot(matrix[row], vector));
const transposed = (matrix: Matrix): Matrix => matrixOf((column) => vectorOf((row) => matrix[row][column]));
const sumOf = <T>(items: T[], term: (item: T) => number): number =>
  items.reduce((sum, item) => sum + term(item), 0);

/** The anchors of MediaPipe's average face, with weights that sum to one. */
export function readCanonicalFace(file: Uint8Array): Anchor[] {
  const { mesh, anchors } = protobuf
    .parse(SCHEMA)
    .root.lookupType('Geometry')
    .decode(file) as unknown as Geometry;
  // A vertex is three centimetres (right, up, toward the camera) and two coordinates of a texture.
  const millimetres: Vector = [10, -10, -10];
  const vertices = Array.from({ length: mesh.vertices.length / 5 }, (_, vertex) =>
    vectorOf((axis) => millimetres[axis] * mesh.vertices[5 * vertex + axis]!),
  );
  const centre = vectorOf((axis) => sumOf(vertices, (vertex) => vertex[axis]) / vertices.length);
  const total = sumOf(anchors, ({ weight }) => weight);
  return anchors.map(({ point, weight }) => ({
    point,
    weight: weight / total,
    position: minus(vertices[point]!, centre),
  }));
}

/** The rotation nearest to a matrix, by Newton's iteration for the polar decomposition. */
function nearestRotation(matrix: Matrix): Matrix {
  const norm = Math.hypot(...matrix.flat());
  let rotation = matrixOf((row) => vectorOf((column) => matrix[row][column] / norm));
  for (let step = 0; step < 16; step++) {
    const last = rotation;
    const cofactors: Matrix = [cross(last[1], last[2]), cross(last[2], last[0]), cross(last[0], last[1])];
    const determinant = dot(last[0], cofactors[0]);
    rotation = matrixOf((row) =>
      vectorOf((column) => (last[row][column] + cofactors[row][column] / determinant) / 2),
    );
  }
  return rotation;
}

/** The rotation, the pixels to a millimetre, and the face's centre that best lay the anchors on the points. */
function fitAnchors(
  points: Vector[],
  anchors: Anchor[],
): { rotation: Matrix; scale: number; centre: Vector } {
  const seenMean = vectorOf((axis) => sumOf(anchors, ({ point, weight }) => weight * points[point]![axis]));
  const modelMean = vectorOf((axis) => sumOf(anchors, ({ position, weight }) => weight * position[axis]));
  const pairs = anchors.map(({ point, weight, position }) => ({
    weight,
    seen: minus(points[point]!, seenMean),
    model: minus(position, modelMean),
  }));
  const covariance = matrixOf((row) =>
    vectorOf((column) => sumOf(pairs, ({ weight, seen, model }) => weight * seen[row] * model[column])),
  );
  const rotation = nearestRotation(covariance);
  const spread = sumOf(pairs, ({ weight, model }) => weight * dot(model, model));
  const scale =
    sumOf(pairs, ({ weight, seen, model }) => weight * dot(seen, apply(rotation, model))) / spread;
  const offset = apply(rotation, modelMean);
  return { rotation, scale, centre: vectorOf((axis) => seenMean[axis] - scale * offset[axis]) };
}

/**
 * Tx, Ty, Tz in millimetres and Rx, Ry, Rz in radians, as OpenFace 2 gives them: x is to the right, y down and z away
 * from the camera, and the rotation is Rx · Ry · Rz. The lens is OpenFace's guess, and the head is of average size.
 */
export function headPose(
  points: Vector[],
  anchors: Anchor[],
  { width, height }: { width: number; height: number },
): number[] {
  const { rotation, scale, centre } = fitAnchors(points, anchors);
  const focalLength = (500 * (width / 640 + height / 480)) / 2;
  const position: Vector = [
    (centre[0] - width / 2) / scale,
    (centre[1] - height / 2) / scale,
    focalLength / scale,
  ];

  // The mesh is turned as it looks along the line of sight, which is the camera's axis only in the middle of the frame.
  const sight = unit(position);
  const right = unit(cross([0, 1, 0], sight));
  const toCamera = transposed([right, cross(sight, right), sight]);
  const turned = matrixOf((row) => apply(transposed(rotation), toCamera[row]));
  return [
    ...position,
    Math.atan2(-turned[1][2], turned[2][2]),
    Math.atan2(turned[0][2], Math.hypot(turned[0][0], turned[0][1])),
    Math.atan2(-turned[0][1], turned[0][0]),
  ];
}

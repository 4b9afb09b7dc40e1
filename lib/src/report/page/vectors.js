// Points and directions are arrays of three numbers, with Z up. Angles are in degrees.

export const RADIANS = Math.PI / 180;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
export const minus = (a, b) => plus(a, b, -1);
export const between = (a, b, share) => plus(a, minus(b, a), share);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const distanceBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
export const unit = (vector) => plus([0, 0, 0], vector, 1 / (Math.hypot(...vector) || 1));
export const meanOf = (points) => points.reduce((sum, point) => plus(sum, point, 1 / points.length), [0, 0, 0]);

export function boundsOf(points) {
  const extreme = (pick) => (points[0] ?? [0, 0, 0]).map((start, axis) => points.reduce((most, point) => pick(most, point[axis]), start));
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

export const middleOf = (points) => meanOf(Object.values(boundsOf(points)));
export const radiusOf = (points) => distanceBetween(...Object.values(boundsOf(points))) / 2;
export const cornersOf = ({ min, max }) => Array.from({ length: 8 }, (_, bits) => min.map((low, axis) => (bits >> axis & 1 ? max[axis] : low)));

/** The six faces of a box, from its corners as `cornersOf` orders them. */
export const facesOf = (corners) =>
  [[0, 2, 6, 4], [1, 5, 7, 3], [0, 4, 5, 1], [2, 3, 7, 6], [0, 1, 3, 2], [4, 6, 7, 5]].map((face) => face.map((i) => corners[i]));

/** Of a polygon that runs clockwise seen from the front. */
export const normalOf = (polygon) =>
  unit(polygon.slice(2).reduce((sum, point, i) => plus(sum, cross(minus(point, polygon[0]), minus(polygon[i + 1], polygon[0]))), [0, 0, 0]));

/** `placement` has three axes, then an origin. */
export const placed = (placement, point) =>
  [0, 1, 2].map((axis) => placement[axis] * point[0] + placement[3 + axis] * point[1] + placement[6 + axis] * point[2] + placement[9 + axis]);

/** As in the game, a positive pitch looks down. */
export function anglesTowards(from, to) {
  const [x, y, z] = minus(to, from);
  return { yaw: Math.atan2(y, x) / RADIANS, pitch: Math.atan2(-z, Math.hypot(x, y)) / RADIANS };
}

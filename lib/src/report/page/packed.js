// Reads what packed_numbers.hpp writes.

export const FINE_STEPS_PER_UNIT = 32;

const DIGIT_VALUES = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  DIGIT_VALUES[digit.charCodeAt(0)] = value;
});

export function readIntegers(text) {
  const integers = new Int32Array(text.length);
  let count = 0;
  for (let i = 0, bits = 0, shift = 0; i < text.length; i++) {
    const digit = DIGIT_VALUES[text.charCodeAt(i)];
    bits |= (digit & 31) << shift;
    shift += 5;
    if (digit >= 32) continue;
    integers[count++] = bits & 1 ? -(bits >> 1) : bits >> 1;
    bits = shift = 0;
  }
  return integers.subarray(0, count);
}

/** The `points` and `indices` of a model's text; see model_meshes.hpp. */
export function readMesh(text) {
  const integers = readIntegers(text), end = 1 + 3 * integers[0];
  const points = Float32Array.from(integers.subarray(1, end), (steps) => steps / FINE_STEPS_PER_UNIT);
  for (let i = 3; i < points.length; i++) points[i] += points[i - 3];
  const indices = Uint32Array.from(integers.subarray(end));
  for (let i = 1; i < indices.length; i++) indices[i] += indices[i - 1];
  return { points, indices };
}

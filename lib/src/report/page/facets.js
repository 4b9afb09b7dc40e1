// The level's surfaces. facet_text.hpp describes how they are written.

export const Kind = { structure: 0, detail: 1, door: 2, water: 3 };

function readIntegers(text) {
  const digits = new Uint8Array(128);
  [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
    digits[digit.charCodeAt(0)] = value;
  });
  const integers = new Int32Array(text.length);
  let count = 0;
  for (let i = 0, bits = 0, shift = 0; i < text.length; i++) {
    const digit = digits[text.charCodeAt(i)];
    bits |= (digit & 31) << shift;
    shift += 5;
    if (digit >= 32) continue;
    integers[count++] = bits & 1 ? -(bits >> 1) : bits >> 1;
    bits = shift = 0;
  }
  return integers.subarray(0, count);
}

/** Parallel arrays. Facet i has the coordinates from `first[i]` up to `first[i + 1]` in `points`. */
export class Facets {
  constructor(text) {
    const integers = readIntegers(text);
    let count = 0;
    for (let at = 0; at < integers.length; at += 2 + 3 * (integers[at] >> 3)) count++;
    this.count = count;
    this.first = new Uint32Array(count + 1);
    this.points = new Float32Array(integers.length - 2 * count);
    this.kind = new Uint8Array(count);
    this.overhead = new Uint8Array(count);
    this.area = new Int32Array(count);
    this.size = new Float32Array(count);
    this.normals = new Float32Array(3 * count);
    this.mins = new Float32Array(3 * count).fill(Infinity);
    this.maxes = new Float32Array(3 * count).fill(-Infinity);

    const last = [0, 0, 0];
    for (let i = 0, at = 0, end = 0, area = 0; i < count; i++) {
      const header = integers[at++];
      this.kind[i] = header & 3;
      this.overhead[i] = (header >> 2) & 1;
      this.area[i] = area += integers[at++];
      for (let n = 0; n < 3 * (header >> 3); n++) {
        const axis = n % 3;
        const value = (this.points[end++] = last[axis] += integers[at++]);
        this.mins[3 * i + axis] = Math.min(this.mins[3 * i + axis], value);
        this.maxes[3 * i + axis] = Math.max(this.maxes[3 * i + axis], value);
      }
      this.first[i + 1] = end;
      this.#measure(i);
    }
  }

  #measure(i) {
    const { points, first, normals } = this;
    let x = 0, y = 0, z = 0;
    for (let a = first[i], b = first[i + 1] - 3; a < first[i + 1]; b = a, a += 3) {
      x += (points[a + 1] - points[b + 1]) * (points[a + 2] + points[b + 2]);
      y += (points[a + 2] - points[b + 2]) * (points[a] + points[b]);
      z += (points[a] - points[b]) * (points[a + 1] + points[b + 1]);
    }
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    this.size[i] = length / 2;
    normals[3 * i] = x / length;
    normals[3 * i + 1] = y / length;
    normals[3 * i + 2] = z / length;
  }

  /** Of the box around them; none without facets. */
  corners() {
    const min = [Infinity, Infinity, Infinity], max = [-Infinity, -Infinity, -Infinity];
    for (let n = 0; n < 3 * this.count; n++) {
      min[n % 3] = Math.min(min[n % 3], this.mins[n]);
      max[n % 3] = Math.max(max[n % 3], this.maxes[n]);
    }
    return min[0] <= max[0] ? [min, max] : [];
  }

  /** The heights that have much level floor, from the lowest. */
  storeys() {
    const leastRise = 88, sizes = new Map();
    for (let i = 0; i < this.count; i++) {
      if (this.overhead[i] || this.normals[3 * i + 2] < 0.95) continue;
      const height = 8 * Math.round(this.maxes[3 * i + 2] / 8);
      sizes.set(height, (sizes.get(height) ?? 0) + this.size[i]);
    }
    const largestFirst = [...sizes].sort((a, b) => b[1] - a[1]), storeys = [];
    for (const [height, size] of largestFirst.slice(0, 200)) {
      if (size > largestFirst[0][1] / 100 && storeys.every((other) => Math.abs(other - height) >= leastRise))
        storeys.push(height);
    }
    return storeys.sort((a, b) => a - b);
  }
}

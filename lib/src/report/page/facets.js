// The level's surfaces. facet_text.hpp describes how they are written.
import { FINE_STEPS_PER_UNIT, readIntegers } from "./packed.js";

/** The plan draws only those before `sky`. */
export const Kind = { structure: 0, detail: 1, door: 2, water: 3, sky: 4, tool: 5 };
const HEADER_LENGTH = 5;

/** Parallel arrays. Facet i has the coordinates from `first[i]` up to `first[i + 1]` in `points`. */
export class Facets {
  constructor(text) {
    const integers = readIntegers(text);
    let count = 0;
    for (let at = 0; at < integers.length; at += HEADER_LENGTH + 3 * (integers[at] >> 4)) count++;
    this.count = count;
    this.first = new Uint32Array(count + 1);
    this.points = new Float32Array(integers.length - HEADER_LENGTH * count);
    this.kind = new Uint8Array(count);
    this.overhead = new Uint8Array(count);
    /** These four are -1 where there is none. A facet without a material is part of a model. */
    this.area = new Int32Array(count);
    this.entity = new Int32Array(count);
    this.primitive = new Int32Array(count);
    this.material = new Int32Array(count);
    this.size = new Float32Array(count);
    this.normals = new Float32Array(3 * count);
    this.mins = new Float32Array(3 * count).fill(Infinity);
    this.maxes = new Float32Array(3 * count).fill(-Infinity);

    const lastFine = [0, 0, 0], lastWhole = [0, 0, 0], numbers = [this.area, this.entity, this.primitive, this.material];
    for (let i = 0, at = 0, end = 0; i < count; i++) {
      const header = integers[at++];
      this.kind[i] = header & 7;
      this.overhead[i] = (header >> 3) & 1;
      for (const list of numbers) list[i] = (i > 0 ? list[i - 1] : 0) + integers[at++];
      const isModel = this.material[i] < 0, last = isModel ? lastWhole : lastFine, step = isModel ? 1 : 1 / FINE_STEPS_PER_UNIT;
      for (let n = 0; n < 3 * (header >> 4); n++) {
        const axis = n % 3;
        const value = (this.points[end++] = step * (last[axis] += integers[at++]));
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

  polygon(i) {
    const corners = [];
    for (let at = this.first[i]; at < this.first[i + 1]; at += 3) corners.push([this.points[at], this.points[at + 1], this.points[at + 2]]);
    return corners;
  }

  /** The item for a point on a facet. */
  spot(id, position) {
    return { type: "spot", id, position, area: this.area[id], entity: this.entity[id], primitive: this.primitive[id], material: this.material[id] };
  }

  /** Of the box around those of the plan; none without facets. */
  corners() {
    const min = [Infinity, Infinity, Infinity], max = [-Infinity, -Infinity, -Infinity];
    for (let n = 0; n < 3 * this.count && this.kind[Math.floor(n / 3)] < Kind.sky; n++) {
      min[n % 3] = Math.min(min[n % 3], this.mins[n]);
      max[n % 3] = Math.max(max[n % 3], this.maxes[n]);
    }
    return min[0] <= max[0] ? [min, max] : [];
  }

  /** The heights that have room to walk about on, from the lowest. */
  storeys() {
    const leastRise = 64, leastSize = 64 * 64, sizes = new Map();
    for (let i = 0; i < this.count; i++) {
      if (this.overhead[i] || this.kind[i] >= Kind.water || this.material[i] < 0 || this.normals[3 * i + 2] < 0.95) continue;
      const height = 8 * Math.round(this.maxes[3 * i + 2] / 8);
      sizes.set(height, (sizes.get(height) ?? 0) + this.size[i]);
    }
    const storeys = [];
    for (const [height, size] of [...sizes].sort((a, b) => b[1] - a[1]).slice(0, 2000))
      if (size >= leastSize && storeys.every((other) => Math.abs(other - height) > leastRise)) storeys.push(height);
    return storeys.sort((a, b) => a - b);
  }
}

// Finds the nearest facet at each pixel. A depth buffer of our own needs no GPU, and can be asked what is where.
import { Kind } from "./facets.js";

/** How far a facet must face the viewer to have a surface; below this it is an edge. */
export const EDGE_ON = 0.1;

export class Raster {
  /** Facets that face away are left out, which opens every room. So is what is nearer than `cut`. */
  constructor(facets, viewport, cut, roofs) {
    Object.assign(this, { facets, viewport, cut });
    this.depths = new Float32Array(viewport.width * viewport.height).fill(-Infinity);
    /** The facet at each pixel, or -1. */
    this.ids = new Int32Array(viewport.width * viewport.height).fill(-1);
    /** The facets that are seen edge-on, such as walls from above. */
    this.edges = [];

    const { right, up, depth, toward } = viewport.view, { mins, maxes, normals, overhead } = facets;
    const { left, top, scale } = viewport, rightmost = left + viewport.width / scale, bottom = top - viewport.height / scale;
    const farthest = toward > 0 ? mins : maxes;
    for (let i = 0, n = 0; i < facets.count && facets.kind[i] < Kind.sky; i++, n += 3) {
      const facing = normals[n + depth] * toward;
      if (facing < -EDGE_ON || (overhead[i] && !roofs) || farthest[n + depth] * toward > cut) continue;
      if (maxes[n + right] < left || mins[n + right] > rightmost || maxes[n + up] < bottom || mins[n + up] > top) continue;
      if (facing > EDGE_ON) this.#fill(i);
      else this.edges.push(i);
    }
  }

  #fill(i) {
    const { points, first, normals, mins, maxes } = this.facets, { depths, ids, cut } = this;
    const { left, top, scale, width, height, view: { right, up, depth, toward } } = this.viewport;
    const start = first[i], end = first[i + 1], n = 3 * i;
    const perRight = -normals[n + right] / normals[n + depth] * toward, perUp = -normals[n + up] / normals[n + depth] * toward;
    const nearest = (toward > 0 ? maxes : mins)[n + depth] * toward;
    const lastRow = Math.min(height, Math.ceil((top - mins[n + up]) * scale - 0.5));
    for (let row = Math.max(0, Math.ceil((top - maxes[n + up]) * scale - 0.5)); row < lastRow; row++) {
      const v = top - (row + 0.5) / scale;
      let from = Infinity, to = -Infinity;
      for (let a = start, b = end - 3; a < end; b = a, a += 3) {
        const av = points[a + up], bv = points[b + up];
        if (av < v === bv < v) continue;
        const u = points[a + right] + (points[b + right] - points[a + right]) * (v - av) / (bv - av);
        if (u < from) from = u;
        if (u > to) to = u;
      }
      if (from > to) continue;
      const column = Math.max(0, Math.ceil((from - left) * scale - 0.5)) | 0;
      const stop = row * width + (Math.min(width, Math.ceil((to - left) * scale - 0.5)) | 0), step = perRight / scale;
      let z = points[start + depth] * toward + perUp * (v - points[start + up]) +
        perRight * (left + (column + 0.5) / scale - points[start + right]);
      for (let pixel = row * width + column; pixel < stop; pixel++, z += step) {
        if (z <= depths[pixel] || z > cut) continue;
        depths[pixel] = Math.min(z, nearest);
        ids[pixel] = i;
      }
    }
  }

  #pixel(x, y) { return this.viewport.holds(x, y) ? Math.floor(y) * this.viewport.width + Math.floor(x) : -1; }
  depthAt(x, y) { return this.depths[this.#pixel(x, y)] ?? -Infinity; }
  /** The depth of what is drawn in line with a point of the world. */
  depthOver(point) { return this.depthAt(this.viewport.x(point), this.viewport.y(point)); }

  /** The spot on what is drawn in line with a point of the world, or null. */
  surfaceOver(point) {
    const x = this.viewport.x(point), y = this.viewport.y(point), id = this.ids[this.#pixel(x, y)] ?? -1;
    return id < 0 ? null : this.facets.spot(id, this.viewport.pointAt(x, y, this.depthAt(x, y)));
  }

  /** For each area in sight, the point that is farthest from its border, and that distance in units. Roomiest first. */
  areaMiddles() {
    const cell = 4, { width, height, scale } = this.viewport;
    const columns = Math.floor(width / cell), rows = Math.floor(height / cell);
    const areas = new Int32Array(columns * rows), room = new Float32Array(columns * rows), best = new Map();
    for (let i = 0; i < areas.length; i++) {
      const id = this.ids[(Math.floor(i / columns) * width + (i % columns)) * cell];
      areas[i] = id < 0 ? -1 : this.facets.area[id];
    }
    const via = (i, other) => (areas[other] === areas[i] ? room[other] + 1 : 1);
    for (let i = columns; i < areas.length; i++) room[i] = i % columns ? Math.min(via(i, i - 1), via(i, i - columns)) : 1;
    for (let i = areas.length - 1; i >= 0; i--) {
      room[i] = Math.min(room[i], (i + 1) % columns ? via(i, i + 1) : 1, via(i, i + columns));
      if (areas[i] < 0) continue;
      const known = best.get(areas[i]);
      if (!known || room[i] > room[known[0]]) best.set(areas[i], [i]);
      else if (room[i] === room[known[0]]) known.push(i);
    }
    return [...best].map(([area, ties]) => {
      const i = ties[ties.length >> 1];
      const position = this.viewport.pointAt((i % columns) * cell, Math.floor(i / columns) * cell);
      return { area, position, room: room[i] * cell / scale };
    }).sort((a, b) => b.room - a.room);
  }
}

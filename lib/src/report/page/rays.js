// Casts rays at facets.

/** Whether the segment from `from` along `way`, as far as the share `most`, touches the box at `at` in the two arrays. */
function touchesBox(from, way, most, mins, maxes, at) {
  let enter = 0, leave = most;
  for (let axis = 0; axis < 3; axis++) {
    const a = (mins[at + axis] - 0.1 - from[axis]) / way[axis], b = (maxes[at + axis] + 0.1 - from[axis]) / way[axis];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
    if (enter > leave) return false;
  }
  return true;
}

/** Facets in groups, by the cube of a grid that their middle is in. */
export class Cells {
  /** Each has `ids`, and the `min` and `max` around them. */
  all;

  constructor(facets, ids, size) {
    const { mins, maxes } = facets, byKey = new Map();
    for (const id of ids) {
      const along = (axis) => Math.floor((mins[3 * id + axis] + maxes[3 * id + axis]) / 2 / size) & 1023;
      const key = along(0) << 20 | along(1) << 10 | along(2);
      if (!byKey.has(key)) byKey.set(key, { ids: [], min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] });
      const cell = byKey.get(key);
      cell.ids.push(id);
      for (let axis = 0; axis < 3; axis++) {
        cell.min[axis] = Math.min(cell.min[axis], mins[3 * id + axis]);
        cell.max[axis] = Math.max(cell.max[axis], maxes[3 * id + axis]);
      }
    }
    this.facets = facets;
    this.all = [...byKey.values()];
  }

  /** The facets whose boxes come within `reach` of the point on each axis. */
  near(point, reach) {
    const { mins, maxes } = this.facets;
    const isNear = (lows, highs, at) => point.every((value, axis) => lows[at + axis] <= value + reach && highs[at + axis] >= value - reach);
    return this.all.filter((cell) => isNear(cell.min, cell.max, 0)).flatMap((cell) => cell.ids.filter((id) => isNear(mins, maxes, 3 * id)));
  }

  /** All that the segment meets, from either side, the nearest first: `{ id, share, point, front }`. */
  hits(from, to) {
    const { mins, maxes } = this.facets, way = to.map((value, axis) => value - from[axis]), found = [];
    for (const cell of this.all) {
      if (!touchesBox(from, way, 1, cell.min, cell.max, 0)) continue;
      for (const id of cell.ids) {
        const hit = touchesBox(from, way, 1, mins, maxes, 3 * id) && this.#hit(id, from, way);
        if (hit) found.push(hit);
      }
    }
    return found.sort((a, b) => a.share - b.share);
  }

  #hit(id, from, way) {
    const { points, first, normals } = this.facets, start = first[id], end = first[id + 1];
    const nx = normals[3 * id], ny = normals[3 * id + 1], nz = normals[3 * id + 2], approach = nx * way[0] + ny * way[1] + nz * way[2];
    const share = (nx * (points[start] - from[0]) + ny * (points[start + 1] - from[1]) + nz * (points[start + 2] - from[2])) / approach;
    if (!(share >= 0 && share <= 1)) return null;
    const x = from[0] + share * way[0], y = from[1] + share * way[1], z = from[2] + share * way[2];
    for (let a = end - 3, b = start; b < end; a = b, b += 3) {
      const ex = points[b] - points[a], ey = points[b + 1] - points[a + 1], ez = points[b + 2] - points[a + 2];
      const outside = (x - points[a]) * (ny * ez - nz * ey) + (y - points[a + 1]) * (nz * ex - nx * ez) + (z - points[a + 2]) * (nx * ey - ny * ex);
      if (outside > 0.01) return null;
    }
    return { id, share, point: [x, y, z], front: approach < 0 };
  }
}

// From the world to the screen.
import { boundsOf } from "./vectors.js";

/** The world axes that point right, up and at the viewer. `toward` is -1 where the last one points away. */
export const VIEWS = {
  top: { right: 0, up: 1, depth: 2, toward: 1 },
  front: { right: 0, up: 2, depth: 1, toward: -1 },
  side: { right: 1, up: 2, depth: 0, toward: 1 },
};

/** It never changes: moving gives a new one. A depth is in world units, and grows towards the viewer. */
export class Viewport {
  /** `centre` is in the world; `scale` is in pixels per unit. */
  constructor({ view, centre, scale, width, height }) {
    Object.assign(this, { view, centre, scale, width, height });
    this.left = centre[view.right] - width / 2 / this.scale;
    this.top = centre[view.up] + height / 2 / this.scale;
  }

  with(changes) { return new Viewport({ ...this, ...changes }); }
  x(point) { return (point[this.view.right] - this.left) * this.scale; }
  y(point) { return (this.top - point[this.view.up]) * this.scale; }
  depth(point) { return point[this.view.depth] * this.view.toward; }
  holds(x, y, margin = 0) { return x >= -margin && y >= -margin && x < this.width + margin && y < this.height + margin; }

  pointAt(x, y, depth = this.depth(this.centre)) {
    const point = [0, 0, 0];
    point[this.view.right] = this.left + x / this.scale;
    point[this.view.up] = this.top - y / this.scale;
    point[this.view.depth] = depth * this.view.toward;
    return point;
  }

  panned(dx, dy) { return this.with({ centre: this.pointAt(this.width / 2 - dx, this.height / 2 - dy) }); }

  /** What is at the pixel stays there. */
  zoomed(factor, x = this.width / 2, y = this.height / 2) {
    const fixed = this.pointAt(x, y), scaled = this.with({ scale: Math.min(Math.max(this.scale * factor, 1e-3), 16) });
    return scaled.panned(x - scaled.x(fixed), y - scaled.y(fixed));
  }

  /** Around the points, clear of `inset` pixels on the left. */
  fitted(points, inset = 0) {
    const { min, max } = boundsOf(points), { right, up } = this.view;
    const scale = 0.88 * Math.min((this.width - inset) / (max[right] - min[right] + 64), this.height / (max[up] - min[up] + 64));
    return this.with({ centre: min.map((low, axis) => (low + max[axis]) / 2), scale }).panned(inset / 2, 0);
  }
}

/** The outline of points on the screen, as pairs: Andrew's monotone chain. */
export function outlineOf(points, viewport) {
  const sorted = points.map((point) => [viewport.x(point), viewport.y(point)]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (pairs) => {
    const chain = [];
    for (const [x, y] of pairs) {
      while (chain.length > 1) {
        const [ax, ay] = chain.at(-2), [bx, by] = chain.at(-1);
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
        chain.pop();
      }
      chain.push([x, y]);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.reverse())];
}

// The camera of the 3D view.
import { RADIANS, anglesTowards, clamp, cross, distanceBetween, dot, middleOf, minus, plus, unit } from "./vectors.js";

const VERTICAL_FOV = 64;

/** It never changes: moving gives a new one. It orbits the point that lies `distance` ahead. */
export class Eye {
  /** `fov` is horizontal, and null for the page's own. */
  constructor({ position, yaw, pitch, distance, fov = null }) {
    Object.assign(this, { position, yaw, pitch: clamp(pitch, -89, 89), distance: clamp(distance, 8, 1e6), fov });
    const level = Math.cos(this.pitch * RADIANS);
    this.forward = [level * Math.cos(yaw * RADIANS), level * Math.sin(yaw * RADIANS), -Math.sin(this.pitch * RADIANS)];
    this.right = unit(cross(this.forward, [0, 0, 1]));
    this.up = cross(this.right, this.forward);
    this.pivot = plus(position, this.forward, this.distance);
  }

  static towards(position, target) {
    return new Eye({ position, ...anglesTowards(position, target), distance: distanceBetween(position, target) });
  }

  /** Looks the given way, from just far enough to hold the points. */
  static around(points, angles, aspect) {
    const middle = middleOf(points), eye = new Eye({ position: middle, ...angles, distance: 1 }), slope = 0.85 * eye.slope(aspect);
    const distance = points.reduce((most, point) => {
      const offset = minus(point, middle), aside = Math.max(Math.abs(dot(offset, eye.right)) / aspect, Math.abs(dot(offset, eye.up)));
      return Math.max(most, aside / slope - dot(offset, eye.forward));
    }, 128);
    return eye.with({ position: plus(middle, eye.forward, -distance), distance });
  }

  with(changes) { return new Eye({ ...this, ...changes }); }
  /** The tangent of half the vertical field of view. */
  slope(aspect) { return this.fov ? Math.tan(this.fov / 2 * RADIANS) / aspect : Math.tan(VERTICAL_FOV / 2 * RADIANS); }
  turned(yaw, pitch) { return this.with({ yaw: this.yaw + yaw, pitch: this.pitch + pitch }); }

  orbited(yaw, pitch) {
    const turned = this.turned(yaw, pitch);
    return turned.with({ position: plus(this.pivot, turned.forward, -this.distance) });
  }

  moved(way, times = 1) { return this.with({ position: plus(this.position, way, times) }); }

  /** Nearer to the pivot by a factor. Close to it, the pivot gives way, so that one can go on through a door. */
  approached(factor) {
    const step = Math.max(this.distance, 96) * (1 - 1 / factor);
    return this.with({ position: plus(this.position, this.forward, step), distance: Math.max(this.distance - step, 32) });
  }

  /** The direction through a pixel. */
  rayThrough(x, y, { width, height }) {
    const perPixel = 2 * this.slope(width / height) / height;
    return unit(plus(plus(this.forward, this.right, (x - width / 2) * perPixel), this.up, (height / 2 - y) * perPixel));
  }

  /** The pixel of a point, or null if it is behind. */
  pixelOf(point, { width, height }) {
    const offset = minus(point, this.position), perUnit = height / 2 / this.slope(width / height) / dot(offset, this.forward);
    return perUnit > 0 ? [width / 2 + dot(offset, this.right) * perUnit, height / 2 - dot(offset, this.up) * perUnit] : null;
  }
}

// Turns the shapes of shapes.js into objects of three.js.
import { MARK_SHADERS } from "./shaders.js";

const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

class MarkBuffer {
  attributes = { position: [], otherEnd: [], tint: [], style: [] };

  add(position, tint, style, otherEnd = []) {
    const { attributes } = this;
    attributes.position.push(...position);
    attributes.otherEnd.push(...otherEnd);
    attributes.tint.push(...tint);
    attributes.style.push(...style);
  }

  addSegment(from, to, tint, width, through) {
    for (const [end, other, side] of [[from, to, 1], [from, to, -1], [to, from, 1], [to, from, 1], [to, from, -1], [from, to, 1]])
      this.add(end, tint, [side * width, through, 0], other);
  }

  geometry() {
    const geometry = new THREE.BufferGeometry();
    for (const [name, values] of Object.entries(this.attributes))
      if (values.length > 0) geometry.setAttribute(name, new THREE.Float32BufferAttribute(values, name === "tint" ? 4 : 3));
    return geometry;
  }
}

/** By the names of MARK_SHADERS. */
export function markMaterials(uniforms) {
  const material = (shader) => new THREE.ShaderMaterial({
    ...shader, uniforms, transparent: true, depthTest: false, depthWrite: false, side: THREE.DoubleSide, extensions: { derivatives: true },
  });
  return Object.fromEntries(Object.entries(MARK_SHADERS).map(([name, shader]) => [name, material(shader)]));
}

/** A group with the fills, then the lines, then the dots. Each is drawn in the order given. */
export function marksOf(shapes, materials) {
  const buffers = { fill: new MarkBuffer(), line: new MarkBuffer(), dot: new MarkBuffer() };
  for (const { polygon, line, dot: point, colour, fill = 0, width = 0, radius, through = 0, striped, ring } of shapes) {
    const rgb = channelsOf(colour), path = line ?? (polygon && [...polygon, polygon[0]]);
    if (point) buffers.dot.add(point, [...rgb, 1], [radius, through, ring ? 1 : 0]);
    for (let i = 2; polygon && fill > 0 && i < polygon.length; i++)
      for (const corner of [0, i - 1, i]) buffers.fill.add(polygon[corner], [...rgb, fill], [0, through, striped ? 1 : 0]);
    for (let i = 1; path && width > 0 && i < path.length; i++) buffers.line.addSegment(path[i - 1], path[i], [...rgb, 1], width, through);
  }
  const group = new THREE.Group();
  for (const [name, buffer] of Object.entries(buffers)) {
    if (buffer.attributes.position.length === 0) continue;
    const object = new (name === "dot" ? THREE.Points : THREE.Mesh)(buffer.geometry(), materials[name]);
    group.add(Object.assign(object, { frustumCulled: false }));
  }
  return group;
}

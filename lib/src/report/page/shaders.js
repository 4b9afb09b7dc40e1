// The programs of the 3D view. The level is drawn into a texture, outlined from its depths, and marks are laid over it.

/** Without textures, a room reads by the direction of its faces and a grid on them. A colour's alpha of 0 hatches it. */
export const LEVEL_SHADER = {
  vertexShader: `
    #ifdef MODEL
      uniform vec4 tint;
    #else
      attribute vec4 tint;
    #endif
    varying vec4 colour;
    varying vec3 fromEye;
    void main() {
      colour = tint;
      fromEye = (modelMatrix * vec4(position, 1.0)).xyz - cameraPosition;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `
    uniform float cut, haze;
    varying vec4 colour;
    varying vec3 fromEye;
    float grid(vec3 world, vec3 perPixel, vec3 across, float spacing) {
      vec3 pixels = abs(fract(world / spacing + 0.5) - 0.5) * spacing / max(perPixel, 1e-5);
      vec3 lines = across * (1.0 - min(pixels, 1.0)) * (1.0 - smoothstep(0.04, 0.16, perPixel / spacing));
      return max(lines.x, max(lines.y, lines.z));
    }
    void main() {
      vec3 world = fromEye + cameraPosition, perPixel = fwidth(fromEye);
      vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
      if (world.z > cut) discard;
      float light = 0.8 + (normal.z > 0.0 ? 0.22 : 0.2) * normal.z + dot(normal.xy, vec2(0.14, -0.06)) - 0.14 * dot(normal, normalize(fromEye));
      #ifndef MODEL
        vec3 across = step(abs(normal), vec3(0.7));
        light *= 1.0 - 0.13 * grid(world, perPixel, across, 64.0) - 0.05 * grid(world, perPixel, across, 16.0);
        float hatch = step(0.5, fract((world.x + world.y + world.z) / 16.0 + 0.03)) - 0.5;
        light *= 1.0 - (1.0 - colour.a) * 0.12 * hatch * (1.0 - smoothstep(2.0, 6.0, length(perPixel)));
      #endif
      float distance = length(fromEye);
      gl_FragColor = vec4(mix(colour.rgb * light, vec3(0.3, 0.34, 0.43), 0.6 * distance / (distance + haze)), 1.0);
    }`,
};

/** 1 - depth is linear across the screen on a flat face, so its second difference finds edges and corners. */
export const OUTLINE_SHADER = {
  vertexShader: "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }",
  fragmentShader: `
    uniform sampler2D colours, depths;
    uniform vec2 pixel;
    uniform float pixelAngle, ratio;
    float nearness(vec2 offset) { return 1.0 - texture2D(depths, (gl_FragCoord.xy + offset) * pixel).r; }
    float edge(vec2 offset, float here) {
      float a = nearness(offset), b = nearness(-offset);
      float bend = abs(a + b - 2.0 * here) - 0.12 * abs(a - b) - 3e-7;
      return smoothstep(0.1, 0.9, bend / (here * pixelAngle));
    }
    float hollow(vec2 offset, float here) {
      offset = floor(offset * ratio + 0.5);
      vec2 spare = min(gl_FragCoord.xy, 1.0 / pixel - gl_FragCoord.xy) - abs(offset);
      float bend = (nearness(offset) + nearness(-offset) - 2.0 * here) / (here * pixelAngle * length(offset));
      return min(spare.x, spare.y) < 0.0 ? 0.0 : clamp(bend, 0.0, 1.0) / (1.0 + 0.04 * abs(bend));
    }
    void main() {
      float here = nearness(vec2(0.0));
      // Where a corner of one face lies on the edge of another, single pixels fall through.
      float around = min(min(nearness(vec2(1.0, 0.0)), nearness(vec2(-1.0, 0.0))), min(nearness(vec2(0.0, 1.0)), nearness(vec2(0.0, -1.0))));
      bool pinhole = around > here * (1.0 + pixelAngle);
      vec3 colour = texture2D(colours, (gl_FragCoord.xy + vec2(pinhole ? 1.0 : 0.0, 0.0)) * pixel).rgb;
      if (here > 0.0 && !pinhole) {
        float across = min(edge(vec2(1.0, 0.0), here), edge(vec2(2.0, 0.0), here)), down = min(edge(vec2(0.0, 1.0), here), edge(vec2(0.0, 2.0), here));
        float shade = hollow(vec2(4.0, 2.0), here) + hollow(vec2(-3.0, 7.0), here) + hollow(vec2(9.0, -7.0), here) + hollow(vec2(11.0, 12.0), here);
        colour *= (1.0 - 0.075 * shade) * (1.0 - 0.5 * max(across, down));
      }
      gl_FragColor = vec4(colour, 1.0);
    }`,
};

/** `style` is a size in pixels, how much shows through walls, and whether it is striped or a ring. */
const MARK_VERTEX = `
  attribute vec4 tint;
  attribute vec3 style;
  uniform vec2 pixel;
  uniform float ratio, nearPlane;
  varying vec4 colour;
  varying vec3 look, inView;
  varying float height;
  vec4 start() {
    colour = tint;
    look = style;
    height = position.z;
    return modelViewMatrix * vec4(position, 1.0);
  }`;

const MARK_FRAGMENT = `
  uniform sampler2D depths;
  uniform vec2 pixel;
  uniform float cut, ratio, nearPlane, farPlane;
  varying vec4 colour;
  varying vec3 look, inView;
  varying float height;
  float shown(vec2 place, float slack) {
    float level = nearPlane * farPlane / (nearPlane + (1.0 - texture2D(depths, place).r) * (farPlane - nearPlane));
    return height > cut ? 0.0 : -inView.z > level + slack ? look.y : 1.0;
  }`;

export const MARK_SHADERS = {
  fill: {
    vertexShader: `${MARK_VERTEX}
      void main() {
        inView = start().xyz;
        gl_Position = projectionMatrix * vec4(inView, 1.0);
      }`,
    fragmentShader: `${MARK_FRAGMENT}
      void main() {
        float stripe = 1.0 - 0.7 * look.z * step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (12.0 * ratio)));
        float slack = 0.2 - 0.002 * inView.z + fwidth(inView.z);
        gl_FragColor = vec4(colour.rgb, colour.a * stripe * shown(gl_FragCoord.xy * pixel, slack));
      }`,
  },
  // A segment is a strip that faces the screen. Its ends are first moved in front of the near plane.
  line: {
    vertexShader: `${MARK_VERTEX}
      attribute vec3 otherEnd;
      vec3 inFront(vec3 end, vec3 other) {
        float limit = -1.01 * nearPlane;
        return end.z > limit && other.z < limit ? mix(end, other, (limit - end.z) / (other.z - end.z)) : end;
      }
      void main() {
        vec3 own = start().xyz, other = (modelViewMatrix * vec4(otherEnd, 1.0)).xyz;
        inView = inFront(own, other);
        vec4 a = projectionMatrix * vec4(inView, 1.0), b = projectionMatrix * vec4(inFront(other, own), 1.0);
        vec2 along = normalize((b.xy / b.w - a.xy / a.w) / pixel + 1e-6);
        gl_Position = a + vec4((vec2(-along.y, along.x) * style.x - 0.5 * along * abs(style.x)) * ratio * pixel * a.w, 0.0, 0.0);
      }`,
    fragmentShader: `${MARK_FRAGMENT}
      void main() { gl_FragColor = vec4(colour.rgb, colour.a * shown(gl_FragCoord.xy * pixel, 0.5 - 0.03 * inView.z)); }`,
  },
  dot: {
    vertexShader: `${MARK_VERTEX}
      varying vec2 middle;
      void main() {
        inView = start().xyz;
        gl_Position = projectionMatrix * vec4(inView, 1.0);
        middle = 0.5 + 0.5 * gl_Position.xy / gl_Position.w;
        look.x *= style.z > 0.0 ? 1.0 : clamp(-600.0 / inView.z, 0.7, 1.5);
        gl_PointSize = 2.0 * (look.x + 1.0) * ratio;
      }`,
    fragmentShader: `${MARK_FRAGMENT}
      varying vec2 middle;
      void main() {
        float inside = look.x - length(2.0 * gl_PointCoord - 1.0) * (look.x + 1.0);
        float cover = clamp(inside + 0.5, 0.0, 1.0) * (look.z > 0.0 ? clamp(5.5 - inside, 0.0, 1.0) : 1.0);
        float core = clamp(inside - 0.7, 0.0, 1.0) * (look.z > 0.0 ? clamp(4.3 - inside, 0.0, 1.0) : 1.0);
        gl_FragColor = vec4(mix(vec3(look.x > 4.0 ? 1.0 : 0.1), colour.rgb, core), cover * shown(middle, 12.0 - 0.01 * inView.z));
      }`,
  },
};

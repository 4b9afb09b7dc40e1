// The colours of the plan and the 3D view. The rest of the page has its own in theme.css.

export const PALETTES = {
  light: { paper: "#f4f3ee", grid: "#0000000d", ink: "#1f232b", halo: "#ffffffe0", masonry: "#565b68", wall: "#262a33", edge: "#3c414dc0", leaf: "#9a4a08", accent: "#1560cf", lightness: 0.82, saturation: 0.55 },
  dark: { paper: "#111318", grid: "#ffffff0c", ink: "#f1f3f8", halo: "#111318e0", masonry: "#727a8c", wall: "#d3d8e4", edge: "#c3c9d890", leaf: "#ffb066", accent: "#72aeff", lightness: 0.34, saturation: 0.25 },
  space: { lightness: 0.8, saturation: 0.3 },
};

export const SEVERITY_COLOURS = { error: "#e01b24", warning: "#e67e00", info: "#3584e4" };

/** From harmless to too much. */
export const HEAT = [[140, 150, 170], [104, 186, 150], [176, 210, 110], [246, 220, 96], [246, 150, 60], [226, 56, 56], [150, 30, 130]];

export function fromHsl(hue, saturation, lightness) {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((offset) => {
    const k = (offset + hue / 30) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(k - 3, 9 - k, 1)));
  });
}

/** As in pictures.cpp. */
export const areaHue = (area) => (40 + 137 * area) % 360;
export const cssColour = (rgb) => `rgb(${rgb.join(" ")})`;

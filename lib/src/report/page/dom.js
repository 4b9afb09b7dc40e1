// Builds the page's elements. Text from a map only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

/** `properties` are assigned to the element; children that are null or false are left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child !== null && child !== false));
  return made;
}

const grouping = new Intl.NumberFormat("en");
export const grouped = (number) => grouping.format(number);
export const counted = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`;
export const positionText = (position) => position.map((value) => Math.round(value) + 0).join(" ");
export const note = (text) => element("p", { className: "note" }, text);
export const heading = (text) => element("h2", {}, text);
export const breakable = (path) => path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);
export const mostFirst = (items, measure) => items.toSorted((a, b) => measure(b) - measure(a));

export function swatch(colour) {
  const made = element("span", { className: "swatch" });
  made.style.color = colour;
  return made;
}

export const linkButton = (onclick, ...children) =>
  element("button", { type: "button", className: "link", onclick }, ...children);

/** Sentences with `code` in backquotes. */
export const prose = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));

/** A line for the game's console, with a button that copies it. */
export function command(text) {
  const code = element("code", {}, text);
  const button = element("button", { type: "button" }, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(code);
      button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
  };
  return element("div", { className: "command" }, code, button);
}

/** Elements for the first `limit` items, and a button that adds more in its own place. */
export function paged(items, limit, make, wrapButton = (button) => button) {
  const made = items.slice(0, limit).map(make);
  if (items.length <= limit) return made;
  const button = element("button", { type: "button", className: "row info" }, `${grouped(items.length - limit)} more…`);
  const more = wrapButton(button);
  button.onclick = () => {
    const next = paged(items.slice(limit), 200, make, wrapButton);
    more.replaceWith(...next);
    (next[0].querySelector("button") ?? next[0]).focus();
  };
  return [...made, more];
}

/** The first cell of each row is its heading. */
export function table(headings, items, cellsOf, limit = 12) {
  const row = (item) => {
    const [first, ...rest] = cellsOf(item);
    const cells = rest.map((cell) => element("td", {}, typeof cell === "number" ? grouped(cell) : cell));
    return element("tr", {}, element("th", { scope: "row" }, first), cells);
  };
  const wide = (button) => element("tr", {}, element("td", { colSpan: headings.length }, button));
  return element("table", {},
    element("thead", {}, element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)))),
    element("tbody", {}, paged(items, limit, row, wide)));
}

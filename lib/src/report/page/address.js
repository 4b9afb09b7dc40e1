// Keeps what the page shows in its address, so that a reload, Back or a link that is sent shows the same.

/** A change to one of these is a step that Back undoes. */
const STEP_NAMES = ["finding", "entity", "portal", "cost", "area", "spot", "change", "tab", "view"];
/** These change many times a second, and browsers limit how often the address may. */
const RESTLESS_NAMES = ["at", "cut"];
const ADDRESS_MILLISECONDS = 400;

const fieldsInAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export class Address {
  #describe;
  #written = {};
  #timer = 0;
  #lastWrite = -Infinity;

  /** `describe` gives the page's state as texts by name, empty where it is the default. `restore` takes the same. */
  constructor(describe, restore) {
    this.#describe = describe;
    const follow = () => {
      clearTimeout(this.#timer);
      restore(fieldsInAddress());
      this.#written = describe();
    };
    addEventListener("popstate", follow);
    follow();
  }

  update() {
    const fields = this.#describe(), names = Object.keys({ ...fields, ...this.#written });
    const changed = names.filter((name) => (fields[name] || "") !== (this.#written[name] || ""));
    clearTimeout(this.#timer);
    if (changed.length === 0) return;
    const wait = this.#lastWrite + ADDRESS_MILLISECONDS - performance.now();
    if (changed.every((name) => RESTLESS_NAMES.includes(name))) {
      if (wait > 0) {
        this.#timer = setTimeout(() => this.update(), wait);
        return;
      }
      this.#lastWrite = performance.now();
    }
    const text = `${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`.replaceAll("%2C", ",");
    this.#written = fields;
    try {
      history[changed.some((name) => STEP_NAMES.includes(name)) ? "pushState" : "replaceState"](null, "", `${location.href.split("#")[0]}#${text}`);
    } catch {
      // A sandboxed frame may not change its address. The page works without.
    }
  }
}

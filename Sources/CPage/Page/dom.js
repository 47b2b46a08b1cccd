// Builds elements. A string only ever becomes a text node, so what people typed stays text.

const icons = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M8 6h2v12H8zM14 6h2v12h-2z",
  stop: "M7 7h10v10H7z",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  whistles: "M4 10v4M8 7v10M12 4v16M16 8v8M20 10v4",
  bell: "M4.5 17c1-1 1.5-3 1.5-7a6 6 0 0 1 12 0c0 4 .5 6 1.5 7zM10 20.5h4",
  cross: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  comment: "M5 5h14v11h-8l-4 3.5V16H5z",
  spark: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 15v5h14v-5",
  link: "M9.5 14.5l5-5M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  back: "M14 6l-6 6 6 6",
  people: "M6 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 20c0-8 12-8 12 0M15.5 5.3a3 3 0 0 1 0 5.4M17.5 14.5c2 .7 3.5 2.5 3.5 5.5",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
};

/** `h("a.button", { href }, "Go")`. An attribute or a child that is false or absent is left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replaces the element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** One path, as a picture that screen readers skip. */
export function drawing(className, viewBox, d) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", d);
  return fill(svg, path);
}

export const icon = (name) => drawing(`icon ${name}`, "0 0 24 24", icons[name]);

/** A message that shows for a few seconds, and may lead somewhere. */
export function toast(text, href) {
  const shelf = document.querySelector("#toasts");
  const element = h(href ? "a.toast" : "p.toast", { href, onclick: () => element.remove() }, text);
  fill(shelf, [...shelf.children].slice(-2), element);
  setTimeout(() => element.remove(), 7000);
}

/** An event handler that does not run twice at once, and that shows its failure. */
export function action(work) {
  return async (event) => {
    event.preventDefault();
    const control = event.currentTarget;
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      await work(control);
    } catch (error) {
      toast(error.message);
    } finally {
      control.removeAttribute("aria-busy");
    }
  };
}

export const button = (selector, content, work, attributes) =>
  h(`button${selector}`, { type: "button", onclick: action(work), ...attributes }, content);

export const empty = (title, ...rest) => h("div.empty", {}, h("h2", {}, title), rest);

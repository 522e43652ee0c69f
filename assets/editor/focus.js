// The keyboard's focus and the reader's place, as src/ui/focus.rs moves them.

/**
 * @param {string} selector
 * @param {boolean} scroll whether to bring it into view
 */
export function moveFocusTo(selector, scroll) {
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus({ preventScroll: !scroll });
}

/**
 * @param {SVGElement} shape
 * @param {number} by
 */
export function moveFocusAmongShapes(shape, by) {
  const shapes = Array.from(shape.closest("svg")?.querySelectorAll("[role=button]") ?? []);
  /** @type {SVGElement | undefined} */ (shapes.at((shapes.indexOf(shape) + by) % shapes.length))?.focus();
}

/**
 * Where the columns stack, shows the top of the page, or as much as leaves the title in view.
 * @param {Element} pane
 */
export function showStartOf(pane) {
  scrollTo(0, 0);
  pane.querySelector("h2")?.scrollIntoView({ block: "nearest" });
}

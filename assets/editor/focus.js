// The keyboard's focus, as src/ui/focus.rs moves it.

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

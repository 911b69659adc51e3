// Installing the page as an app, which needs HTTPS or localhost.

/** Tells its listeners of a `change`. */
export class Installation extends EventTarget {
  /** The browser's own offer, which can be used once. @type {{prompt: () => Promise<unknown>} | null} */
  #offer = null;

  constructor() {
    super();
    // Safari would install it even so, as an app that cannot open offline and has no reload button.
    if (!isSecureContext) document.querySelector("link[rel=manifest]")?.remove();
    addEventListener("beforeinstallprompt", (event) => {
      // Or a phone would put a bar of its own over the table.
      event.preventDefault();
      this.#keep(Object(event));
    });
    addEventListener("appinstalled", () => this.#keep(null));
  }

  get offered() {
    return this.#offer !== null;
  }

  /** An iPhone or iPad makes no offer: the reader has to use its Share menu. */
  get byHand() {
    return isSecureContext && Object(navigator).standalone === false && navigator.maxTouchPoints > 0;
  }

  /** Call it from a tap. */
  install() {
    this.#offer?.prompt();
    this.#keep(null);
  }

  /** @param {{prompt: () => Promise<unknown>} | null} offer */
  #keep(offer) {
    this.#offer = offer;
    this.dispatchEvent(new Event("change"));
  }
}

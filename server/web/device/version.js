// Which version of the page this is. The hub names its files under `v/VERSION/`.

export const FILES = new URL("..", import.meta.url).href;
export const VERSION = FILES.split("/").at(-2) ?? "";

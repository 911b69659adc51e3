// Two soft notes, made on the spot so that there is no sound file to fetch.

export class Chime {
  /** @type {AudioContext | null} */
  #audio = null;
  #prefs;

  /** @param {import("./prefs.js").Prefs} prefs */
  constructor(prefs) {
    this.#prefs = prefs;
    // Browsers let sound start only from a gesture, and phones suspend it again in the background.
    const unlock = () => {
      if (!prefs.get("sound") || !("AudioContext" in window)) return;
      this.#audio ??= new AudioContext();
      this.#audio.resume().catch(() => {});
    };
    addEventListener("click", unlock);
  }

  /** Where any sound of the page is played. Null if the reader wants none, or the browser allows none yet. */
  get audio() {
    return this.#audio?.state === "running" && this.#prefs.get("sound") ? this.#audio : null;
  }

  ring() {
    const { audio } = this;
    if (!audio) return;
    for (const [index, frequency] of [659, 880].entries()) {
      const start = audio.currentTime + index * 0.11;
      const note = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.06, start + 0.015);
      volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.5);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.5);
    }
  }
}

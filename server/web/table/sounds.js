// The sounds of cards on cloth: short breaths of filtered noise, made on the spot.

/**
 * @typedef {object} Rustle
 * @property {number} at Seconds after the sound's start.
 * @property {number} rise Seconds until it is loudest.
 * @property {number} length Seconds until it is silent.
 * @property {[number, number]} pitch The middle of its band in hertz, at its start and at its end.
 * @property {number} volume
 */

/** Cards that leave the pack one after another. @param {number} count @returns {Rustle[]} */
const flicks = (count) =>
  Array.from({ length: count }, (_, i) => ({
    at: i * 0.065,
    rise: 0.012,
    length: 0.07,
    pitch: [2600, 1700],
    volume: 0.07,
  }));

/** @satisfies {Record<string, Rustle[]>} */
const SOUNDS = {
  deal: flicks(5),
  restOfDeal: flicks(3),
  // The snap of its edge, and then the cloth.
  card: [
    { at: 0, rise: 0.002, length: 0.05, pitch: [2200, 1400], volume: 0.1 },
    { at: 0.008, rise: 0.004, length: 0.11, pitch: [520, 300], volume: 0.22 },
  ],
  gather: [{ at: 0, rise: 0.11, length: 0.34, pitch: [700, 1900], volume: 0.06 }],
};

/** @typedef {keyof typeof SOUNDS} Sound */

// Events that are closer than this, in milliseconds, are being caught up on. The briskest claim's cards are 84 apart.
const CATCHING_UP = 70;
const NOISE_SECONDS = 1;

export class TableSounds {
  /** @type {AudioBuffer | null} */
  #noise = null;
  #askedAt = Number.NEGATIVE_INFINITY;
  #speaker;

  /** @param {{readonly audio: BaseAudioContext | null}} speaker Its `audio` is null while there must be silence. */
  constructor(speaker) {
    this.#speaker = speaker;
  }

  /** Of a run of sounds with no pause between them, only the first is heard. @param {Sound} sound */
  play(sound) {
    const now = performance.now();
    const hurried = now - this.#askedAt < CATCHING_UP;
    this.#askedAt = now;
    const { audio } = this.#speaker;
    if (!audio || hurried || document.hidden) return;
    for (const rustle of SOUNDS[sound]) this.#rustle(audio, rustle);
  }

  /** @param {BaseAudioContext} audio @param {Rustle} rustle */
  #rustle(audio, { at, rise, length, pitch, volume }) {
    this.#noise ??= whiteNoise(audio);
    const start = audio.currentTime + at;
    const source = new AudioBufferSourceNode(audio, { buffer: this.#noise });
    const band = new BiquadFilterNode(audio, { type: "bandpass" });
    band.frequency.setValueAtTime(pitch[0], start).exponentialRampToValueAtTime(pitch[1], start + length);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + rise);
    envelope.gain.exponentialRampToValueAtTime(volume / 100, start + length);
    source.connect(band).connect(envelope).connect(audio.destination);
    // Another part of the noise each time, so that no two cards sound quite alike.
    source.start(start, Math.random() * (NOISE_SECONDS - length), length);
  }
}

/** @param {BaseAudioContext} audio */
function whiteNoise(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate * NOISE_SECONDS, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  return buffer;
}

// Sounds are made here, so there is none to download.

// Each sound's notes in hertz, its seconds to a note, its wave, and its buzz in milliseconds.
const SOUNDS = {
  turn: [[660, 880], 0.1, "sine", [80]],
  good: [[784, 988, 1175], 0.07, "triangle", []],
  alarm: [[220, 165, 110], 0.11, "sawtooth", [120, 60, 120]],
  win: [[523, 659, 784, 1047, 784, 1047], 0.13, "triangle", [100, 50, 100, 50, 300]],
};
let audio; // a browser lets it start only during a press

function wakeAudio() {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume().catch(() => {});
}

// Any press will do, so that the first turn is heard by someone who has only given their name.
for (const event of ["touchend", "click", "submit"]) addEventListener(event, wakeAudio);

function sound(name) {
  const [notes, length, type, buzz] = SOUNDS[name];
  if (!audio) return;
  navigator.vibrate?.(buzz);
  notes.forEach((frequency, at) => {
    const start = audio.currentTime + at * length;
    const [tone, volume] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * length);
  });
}

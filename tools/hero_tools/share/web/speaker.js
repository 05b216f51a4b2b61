// The AY-3-8912's tones and noise. Each frame's registers become a fiftieth of a second of sound.

const CHIP_RATE = 1500000 / 8;  // the steps in a second, on which all of its dividers count
const VOLUMES = Array.from({length: 16}, (_, level) => level && 2 ** ((level - 15) / 2) / 4);
const LEAD = 0.04, MOST_LEAD = 0.15;  // how far ahead of the listener it works, in seconds

class Speaker {
  muted = false;
  next = 0;
  counts = [0, 0, 0, 0];  // of the three tones, and of the noise
  tones = 0;
  noise = 1;
  owed = 0;

  // A browser allows sound only once the player has touched something.
  wake() {
    if (!this.audio) {
      this.audio = new AudioContext();
      this.output = new BiquadFilterNode(this.audio, {type: "highpass", frequency: 20});
      this.output.connect(this.audio.destination);
    }
    this.audio.resume();
  }

  play(registers) {
    const {audio} = this;
    if (this.muted || audio?.state !== "running") return;
    if (this.next > audio.currentTime + MOST_LEAD) return;
    const {sampleRate} = audio, length = Math.round(sampleRate / FRAME_RATE);
    const buffer = new AudioBuffer({length, sampleRate});
    this.render(registers, buffer.getChannelData(0), sampleRate);
    if (this.next < audio.currentTime) {  // Buffers join without a click only on whole samples.
      this.next = Math.ceil((audio.currentTime + LEAD) * sampleRate) / sampleRate;
    }
    const source = new AudioBufferSourceNode(audio, {buffer});
    source.connect(this.output);
    source.start(this.next);
    this.next += buffer.duration;
  }

  // Each sample is the mean of the steps that it covers.
  render(registers, samples, sampleRate) {
    const periods = [0, 2, 4].map(low => (registers[low + 1] & 15) << 8 | registers[low]);
    const noisePeriod = 2 * (registers[6] & 31 || 1), mixer = registers[7], {counts} = this;
    const volumes = [8, 9, 10].map(register => VOLUMES[registers[register] & 15]);
    for (let at = 0; at < samples.length; at++) {
      let sum = 0, steps = 0;
      for (this.owed += CHIP_RATE / sampleRate; this.owed >= 1; this.owed--, steps++) {
        if (++counts[3] >= noisePeriod) {
          counts[3] = 0;
          this.noise = this.noise >> 1 | ((this.noise ^ this.noise >> 3) & 1) << 16;
        }
        const high = (this.tones | mixer) & (-(this.noise & 1) | mixer >> 3);
        for (let channel = 0; channel < 3; channel++) {
          sum += volumes[channel] * (high >> channel & 1);
          if (++counts[channel] >= periods[channel]) {
            counts[channel] = 0;
            this.tones ^= 1 << channel;
          }
        }
      }
      samples[at] = sum / (steps || 1);
    }
  }
}

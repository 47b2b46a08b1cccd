// Runs on the browser's audio thread, and hands the microphone's samples to the page as 16-bit blocks.

const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);
const blockSize = 2048;

registerProcessor("capture", class extends AudioWorkletProcessor {
  block = new Int16Array(blockSize);
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.block[this.filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.filled < blockSize) continue;
      this.port.postMessage(this.block);
      this.filled = 0;
    }
    return true;
  }
});

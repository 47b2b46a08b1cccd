// Records WAV, which a server can read without ffmpeg; MediaRecorder's WebM and MP4 it cannot.

/** A browser's voice processing takes a steady whistle for noise, and removes it. */
const untouched = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

const explanations = {
  NotAllowedError: "The browser may not use the microphone. Allow it in the site’s settings, or upload a voice memo.",
  NotFoundError: "No microphone was found. You can upload a voice memo instead.",
  NotReadableError: "Another app is using the microphone.",
};

/** Why this page cannot record, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "Browsers give the microphone only to HTTPS pages and localhost, and this is neither.";
  if (!navigator.mediaDevices?.getUserMedia || !window.AudioWorkletNode) return "This browser cannot record.";
  return null;
}

/** Starts recording. `onSound` is called for each block, and `onEnd` if the microphone goes away. */
export async function openMicrophone(onSound, onEnd) {
  // Safari lets a context start only while the tap is being handled, so this comes before any wait.
  const context = new AudioContext();
  const blocks = [];
  let stream = null;
  const microphone = {
    /** The peak of each block, 0 to 255. */
    levels: [],
    seconds: 0,
    wav: () => new Blob([header(blocks, context.sampleRate), ...blocks], { type: "audio/wav" }),
    close() {
      for (const track of stream?.getTracks() ?? []) track.stop();
      context.close();
    },
  };
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: untouched });
    await context.audioWorklet.addModule("page/capture.js");
    const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
    capture.port.onmessage = ({ data: block }) => {
      blocks.push(block);
      microphone.levels.push(Math.min(255, block.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0) >> 7));
      microphone.seconds += block.length / context.sampleRate;
      onSound();
    };
    // The node is silent, but only what leads to the speakers is sure to run.
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
    stream.getAudioTracks()[0].addEventListener("ended", onEnd);
    await context.resume();
    return microphone;
  } catch (error) {
    microphone.close();
    throw new Error(explanations[error.name] ?? `The microphone could not be opened: ${error.message}`);
  }
}

/** The 44 bytes before one channel of 16-bit samples. */
function header(blocks, rate) {
  const size = blocks.reduce((sum, block) => sum + block.byteLength, 0);
  const word = (text) => new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
  const pair = (low, high) => low | (high << 16);
  return Uint32Array.of(
    word("RIFF"), 36 + size, word("WAVE"),
    word("fmt "), 16, pair(1, 1), rate, rate * 2, pair(2, 16),
    word("data"), size,
  );
}

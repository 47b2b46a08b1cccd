// The JSON API. Addresses are relative to this file, so the page also works under a proxy's path.
import { sentence } from "./format.js";

/** Who is here, the genres and the limits; filled in before the first view is drawn. */
export const session = {};

export const isMine = (record) => record.author === session.name && !record.guest;

const address = (path) => new URL(`../api/${path}`, import.meta.url);

class Failure extends Error {
  constructor(status = 0, body = null) {
    const fallback = status ? `the server answered with error ${status}` : "the server cannot be reached";
    super(sentence(body?.error?.message ?? fallback));
    this.status = status;
    this.code = body?.error?.code;
  }
}

/** Names a request, so that the server stores it once however often it is sent. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function api(method, path, body, key) {
  const headers = { ...(body && { "Content-Type": "application/json" }), ...(key && { "Idempotency-Key": key }) };
  if (session.guestToken) headers["Authorization"] = `Bearer ${session.guestToken}`;
  const response = await fetch(address(path), { method, headers, body: JSON.stringify(body) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) throw new Failure(response?.status, answer);
  return answer;
}

/** Makes one of many requests, and again while the server says "not now". */
export async function patiently(request, triesLeft = 10) {
  try {
    return await request();
  } catch (error) {
    if (![429, 503].includes(error.status) || !triesLeft) throw error;
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return patiently(request, triesLeft - 1);
  }
}

/** Posts a form or a file, and calls `progress` with the share that has been sent, which `fetch` cannot tell. */
export function upload(path, form, progress = (_share) => {}, key = null) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address(path));
    if (key) request.setRequestHeader("Idempotency-Key", key);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => progress(total ? loaded / total : 0);
    request.onloadend = () => {
      const { status, response } = request;
      if (status >= 200 && status < 300 && response) resolve(response);
      else reject(new Failure(status, response));
    };
    request.send(form);
  });
}
